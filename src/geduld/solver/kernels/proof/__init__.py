"""The search with all cards known, which wins a position or proves it lost."""
