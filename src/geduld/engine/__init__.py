"""Holds the rules, positions, deals and records of the games. It does no input or output."""

import time

IMPORTED_AT = time.time()
"""When this process began to import Geduld. A file that is newer may not be the code that runs."""
