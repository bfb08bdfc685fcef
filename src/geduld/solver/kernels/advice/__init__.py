"""The general coach's search, which plays every variant that has no specialist."""
