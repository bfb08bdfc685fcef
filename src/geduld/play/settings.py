"""The settings that a player can choose."""

_SWITCH = ("off", "on")
SETTINGS = {
    "language": ("auto", "de", "en"),
    "mode": ("short", "long", "linear"),
    "charset": ("auto", "ascii", "utf8"),
    "colour": ("auto", "on", "off"),
    "autoplay": _SWITCH,
    "difficulty": ("any", "winnable", "easy", "medium", "hard"),
    "live": ("off", "on", "chance", "both"),
    "warning": _SWITCH,
    "theme": ("auto", "light", "dark"),
    "four_colours": _SWITCH,
    "left_handed": _SWITCH,
    "pointing": ("on", "off"),
    "one_tap": ("auto", "on", "off"),
    "show_clock": ("on", "off"),
    "show_points": ("on", "off"),
    "sounds": _SWITCH,
    "card_back": ("classic", "waves", "meadow"),
    "felt": ("green", "blue", "wine"),
    "large_print": _SWITCH,
    "speed": ("normal", "slow", "fast", "instant"),
}
"""Each setting's values, the default first."""
LIVE_SIGNS = {"off": (), "on": ("verdict",), "chance": ("chance",), "both": ("chance", "verdict")}
"""What the live sign shows for each value of `live`."""
