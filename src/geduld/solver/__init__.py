"""Internal. Verdicts, the coach and the review. Only the per-game packages load Numba."""
