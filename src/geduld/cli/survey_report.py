"""What a survey prints at its end: a summary, or the tables of a comparison."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len, chop_cells

from geduld.console.displays.screen import USUAL_COLUMNS, Screen
from geduld.console.wrapping import wrap, wrap_all
from geduld.engine.policies import MOST_IDLE_MOVES
from geduld.engine.variant import Variant
from geduld.survey.players import names_a_policy
from geduld.survey.rows import Row
from geduld.texts.words import Words

_WIDTH, _GAP = USUAL_COLUMNS - 1, "  "

_Names = dict[int, tuple[str, str]]
"""For each row's number, the heading that it stands under and its own label."""
_Cells = dict[str, str]
"""A row's figures by their columns."""


def summary(row: Row, words: Words) -> list[str]:
    """The result of a survey that compares nothing."""
    lines = words(
        f"survey.{'policy' if names_a_policy(row.player) else row.player}_summary",
        player=row.player,
        deals=row.deals,
        winnable=row.won,
        lost=row.lost,
        unknown=row.unknown,
        share=words.decimal(100 * row.share, 2),
        low=words.decimal(100 * row.share_low, 2),
        high=words.decimal(100 * row.share_high, 2),
    ).splitlines()
    if row.cards_up is not None:
        pack = len(Variant.of(row.game).patience.pack)
        lines.append(words("survey.cards_up", cards=words.decimal(row.cards_up, 1), pack=pack))
    return [*lines, _endless(row, words)] if row.endless else lines


def comparison(rows: Sequence[Row], deals: range, screen: Screen) -> list[str]:
    """A table of the shares, one of the differences, and what it takes to read them."""
    words = screen.words
    names, places = _names(rows, words), 1 if len(deals) <= 1000 else 2
    shares = {row.row: _share(row, places, words) for row in rows}
    differences = {
        row.row: _difference(row, rows[row.baseline - 1], places, words)
        for row in rows
        if row.baseline
    }
    return [
        screen.paint(words("survey.table.shares", first=deals[0], last=deals[-1]), "heading"),
        *_table(shares, names, words),
        "",
        screen.paint(words("survey.table.differences"), "heading"),
        *_table(differences, names, words),
        "",
        *wrap_all(_legend(rows, words), screen.width),
    ]


def _names(rows: Sequence[Row], words: Words) -> _Names:
    """Of game, player and rules, the last that varies is the label. The others are the heading."""
    parts = {
        row.row: [
            words("status.with_level", title=row.title, level=row.level)
            if row.level
            else words.fit(row.title),
            words.fit(row.player),
            row.rules or words("survey.table.own_rules"),
        ]
        for row in rows
    }
    varying = [at for at in range(3) if len({texts[at] for texts in parts.values()}) > 1]
    label = max(varying, default=0)
    return {
        number: (", ".join(texts[:label] + texts[label + 1 :]), texts[label])
        for number, texts in parts.items()
    }


def _share(row: Row, places: int, words: Words) -> _Cells:
    share, low, high = (
        words.decimal(100 * value, places) for value in (row.share, row.share_low, row.share_high)
    )
    return {
        "won": str(row.won),
        "unknown": str(row.unknown) if row.player == "solver" else "",
        "share": share,
        "interval": words("survey.table.range", low=low, high=high),
        "cards_up": "" if row.cards_up is None else words.decimal(row.cards_up, 1),
    }


def _difference(row: Row, baseline: Row, places: int, words: Words) -> _Cells:
    difference, low, high = (
        ("+" if value > 0 else "") + words.decimal(100 * value, places)
        for value in (row.difference or 0, row.difference_low or 0, row.difference_high or 0)
    )
    return {
        "baseline": str(baseline.row),
        "better": str(row.better) if row.paired else "",
        "worse": str(row.worse) if row.paired else "",
        "difference": difference,
        "interval": words("survey.table.range", low=low, high=high),
        "marks": "*" * (not row.paired) + "?" * bool(row.unknown or baseline.unknown),
    }


def _table(cells: Mapping[int, _Cells], names: _Names, words: Words) -> list[str]:
    """Figures stand to the right of their label, or below it if it is long."""
    columns = [key for key in next(iter(cells.values())) if any(c[key] for c in cells.values())]
    titles = {key: "" if key == "marks" else words(f"survey.table.{key}") for key in columns}
    widths = {key: max(len(each[key]) for each in (titles, *cells.values())) for key in columns}

    def figures(each: _Cells) -> str:
        return "".join(_GAP + each[key].rjust(widths[key]) for key in columns)

    labels = {n: f"{n:>{len(str(len(names))) + 1}}{_GAP}{names[n][1]}" for n in cells}
    room = min(max(map(cell_len, labels.values())), _WIDTH - len(figures(titles)))
    lines, heading = [" " * room + figures(titles)], None
    for number, label in labels.items():
        if names[number][0] != heading:
            lines += _broken(heading := names[number][0])
        if cell_len(label) > room:
            lines += _broken(label)
            label = ""
        lines.append(label + " " * (room - cell_len(label)) + figures(cells[number]))
    return [line.rstrip() for line in lines]


def _broken(text: str) -> list[str]:
    """A line in pieces that fit, even if a user's name in it is one long word."""
    return [piece for line in wrap(text, _WIDTH, "    ") for piece in chop_cells(line, _WIDTH)]


def _legend(rows: Sequence[Row], words: Words) -> list[str]:
    applies = {
        "solver": any(row.player == "solver" for row in rows),
        "cards_up": any(row.cards_up is not None for row in rows),
        "baseline": True,
        "paired": any(row.paired for row in rows),
        "unpaired": any(row.paired is False for row in rows),
        "unknown": any(row.unknown for row in rows),
    }
    return [words(f"survey.legend.{key}") for key, needed in applies.items() if needed] + [
        words("survey.legend.endless", row=row.row, text=_endless(row, words))
        for row in rows
        if row.endless
    ]


def _endless(row: Row, words: Words) -> str:
    return words("survey.endless", endless=row.endless, moves=MOST_IDLE_MOVES)
