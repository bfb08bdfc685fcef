"""The names and passwords of a shared server's accounts."""
