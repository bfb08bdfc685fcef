"""What the benchmarks on numbered deals share: their options and their table."""

import argparse

from geduld.engine.catalogue import find_patience
from geduld.survey.questions import read_range


def chosen_deals(parser: argparse.ArgumentParser, usual: dict[str, str]) -> dict[str, range]:
    """The deals to measure for each game: the `usual` ones, or what the options ask for."""
    parser.add_argument("--game", type=lambda word: find_patience(word).key, help="by default each")
    parser.add_argument("--deals", type=read_range, metavar="A-B", help=f"by default {usual}")
    options = parser.parse_args()
    names = [options.game] if options.game else usual
    return {name: options.deals or read_range(usual[name]) for name in names}


def report(figure: str, value: str, target: str | None = None) -> None:
    """Print one line of the table."""
    print(f"  {figure:<34}{value:>18}" + (f"   target {target}" if target else ""), flush=True)
