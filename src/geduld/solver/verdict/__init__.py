"""Says whether a position can be won with all cards known, and finds and rates winnable deals."""
