"""The processes that answer the solver's questions."""
