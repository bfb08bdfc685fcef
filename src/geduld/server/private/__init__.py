"""The browser table of someone who plays alone, and its way onto a phone."""
