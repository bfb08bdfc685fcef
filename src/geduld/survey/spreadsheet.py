"""A survey's rows as CSV that a spreadsheet opens."""

import codecs
import csv
import io
import os
import re
from collections.abc import Iterable
from pathlib import Path

from geduld.engine.errors import Refusal
from geduld.engine.spelling import excerpt
from geduld.survey.ledger import refusing_file_errors
from geduld.survey.rows import Row

_OPENING = re.compile(rb"row[,;]game[,;]title[,;]")
_BEFORE_FORMULA = re.compile(r"(?<=[,;])(?=[\s\"]*[=+@-])")
"""A spreadsheet that expects the other separator starts a cell there, in spite of the quotes."""


def as_csv(rows: Iterable[Row], decimal_mark: str) -> str:
    """The rows under their names. Where the comma is the decimal mark, semicolons separate."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_mark == "," else ",", lineterminator="\n")
    writer.writerow(Row._fields)
    writer.writerows([_cell(value, decimal_mark) for value in row] for row in rows)
    return text.getvalue()


def check_target(path: Path, results: Path) -> None:
    """Refuse a file that cannot be written, or that holds anything but an earlier table."""
    with refusing_file_errors(path):
        if os.path.realpath(path) == os.path.realpath(results):
            raise Refusal("csv_is_results", file=str(path))
        if not path.exists():
            path.touch()
            path.resolve().unlink()
        elif path.is_file() or path.is_dir():  # reading a pipe or a terminal would wait
            with path.open("r+b") as file:
                start = file.read(100).removeprefix(codecs.BOM_UTF8)
            if start and not _OPENING.match(start):
                raise Refusal("not_a_survey_table", file=str(path))


def save(path: Path, text: str) -> None:
    """Write the table with a byte order mark, without which Excel garbles umlauts."""
    with refusing_file_errors(path):
        path.write_text(text, "utf-8-sig", newline="\r\n")


def _cell(value: object, decimal_mark: str) -> object:
    if isinstance(value, bool):
        return int(value)
    if isinstance(value, float):
        return f"{value:z.6f}".replace(".", decimal_mark)
    if isinstance(value, str) and value:
        text = _BEFORE_FORMULA.sub("'", excerpt(value, len(value)))
        return text if text[0].isalpha() else f"'{text}"  # not a formula, a number or a date
    return value
