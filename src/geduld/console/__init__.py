"""Internal. Typed play: commands, displays, the terminal and telnet."""
