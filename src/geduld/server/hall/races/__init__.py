"""Live races: several people play one secret deal, each at their own table."""
