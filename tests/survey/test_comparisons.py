"""Several games, rules and players on the same deals."""

import csv
import json
import sys
import tomllib
from collections import Counter

import pytest
from rich.cells import cell_len

from geduld import Game, cli
from geduld.cli import language
from geduld.engine.catalogue import CATALOGUE, FOLDER
from geduld.solver.kernels.crowd import crowd_results
from geduld.survey.combinations import combinations
from geduld.survey.differences import tango
from geduld.survey.ledger import Ledger
from geduld.survey.local import local_workers
from geduld.survey.questions import Question, answer_batch
from geduld.survey.running import complete
from tests.survey.surveying import QUESTION, compare, entries

CASUAL = Question.checked("kontraer", player="casual")


@pytest.fixture
def survey(monkeypatch, capsys, tmp_path):
    """Runs the command in this process, and returns its output, or its message if it refuses."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(language, "_named", [])
    monkeypatch.setattr("gc.set_threshold", lambda _: None)
    monkeypatch.delenv("LC_ALL", raising=False)

    def call(line, *more, status=0):
        usual = "--out=out", "--workers=1", "--lang=en", "--deals=1-40"
        monkeypatch.setattr(sys, "argv", ["geduld", "survey", *usual, *line.split(), *more])
        with pytest.raises(SystemExit) as end:
            cli.main()
        printed = capsys.readouterr()
        assert (end.value.code or 0) == status, printed.err
        return printed.err if status else printed.out

    return call


@pytest.fixture
def define(tmp_path):
    """Writes a file that defines Gypsy with some keys changed."""

    def write(stem, **changes):
        facts = tomllib.loads((FOLDER / "gypsy.toml").read_text("utf-8")) | {"name": "gypsy"}
        lines = (f"{key} = {json.dumps(value)}" for key, value in (facts | changes).items())
        (tmp_path / f"{stem}.toml").write_text("\n".join(lines))

    return write


def planned(games, levels=(None,), players=("solver",), rules=("",)):
    found = combinations(games, levels, players, rules)
    return [(f"{variant} {player}", baseline) for variant, player, baseline in found]


def test_each_combination_differs_from_its_baseline_in_one_thing():
    assert planned(["gypsy", "harfe"], players=["coach", "casual"], rules=["own", "back=no"]) == [
        ("gypsy coach", None),
        ("gypsy back=no coach", 0),
        ("gypsy casual", 0),
        ("gypsy back=no casual", 2),
        ("harfe coach", 0),
        ("harfe back=no coach", 4),
        ("harfe casual", 4),
        ("harfe back=no casual", 6),
    ]
    assert [baseline for _, baseline in planned(["kontraer"], [3, 1, 2])] == [None, 0, 0]


def test_identical_combinations_are_one():
    rules = ["zurueck=nein", "", "EIGENE", "back=yes", "back=no", "each"]
    assert planned(["gypsy", "Gypsy"], players=["coach", "coach"], rules=rules) == [
        ("gypsy back=no coach", None),
        ("gypsy coach", 0),
        ("gypsy empty=highest coach", 0),
    ]


def test_the_figures_follow_from_the_lines(survey, tmp_path):
    line = "kontraer klondike --player casual --rules own --rules passes=1 --json --deals=1000-1099"
    own, once, klondike, _ = json.loads(survey(line))["rows"]
    lines = [entry for entry in entries(tmp_path / "out") if entry["game"] == "kontraer"]
    won, won_once = (
        {e["deal"] for e in lines if e.get("rules") == rules and e["ending"] == "won"}
        for rules in (None, "passes=1")
    )
    better, worse = len(won_once - won), len(won - won_once)
    assert better < worse
    assert (own["won"], own["lost"], own["unknown"]) == (len(won), 100 - len(won), 0)
    assert own["cards_up"] == sum(e["cards_up"] for e in lines if "rules" not in e) / 100
    assert (once["baseline"], once["better"], once["worse"]) == (1, better, worse)
    assert once["difference"] == (better - worse) / 100
    assert (once["difference_low"], once["difference_high"]) == tango(better, worse, 100)
    assert (once["paired"], klondike["paired"], klondike["better"]) == (True, False, None)


def test_the_tables_mark_what_is_unknown_or_not_paired(survey):
    shown = survey("kontraer klondike --rules own --rules passes=1 --positions 1")
    marks = [line.split()[-1] for line in shown.splitlines() if " to +" in line]
    assert marks == ["?", "*?", "?"]
    assert "-100.0 to +100.0" in shown
    assert "not paired" in shown
    assert "left deals unknown" in shown
    assert not {"*", "?"} & set(survey("kontraer --player solver --player casual"))


@pytest.mark.parametrize("lang", ["de", "en"])
def test_the_tables_fit_80_columns_whatever_the_names(survey, tmp_path, define, lang):
    define("wide", title="忍耐" * 12)
    (tmp_path / "mine.py").write_text(f"def {'x' * 99}(seen): pass")
    for line in (
        "gypsy wide.toml --player casual",
        f"wide.toml --player casual --player mine:{'x' * 99}",
    ):
        for rules in [], ["--rules=", "--rules=empty=highest back=no"]:
            shown = survey(line, *rules, "--deals=1-2", f"--lang={lang}")
            assert max(map(cell_len, shown.splitlines())) < 80
            assert shown.count("忍") >= 12


def test_a_further_combination_runs_only_what_is_missing(survey, tmp_path):
    survey("kontraer")
    before = (tmp_path / "out").read_text()
    survey("kontraer --player casual --player solver")
    assert (both := (tmp_path / "out").read_text()).startswith(before)
    assert Counter(e["player"] for e in entries(tmp_path / "out")) == {"solver": 40, "casual": 40}
    assert survey("kontraer --player casual").startswith("Deals: 40; won by a casual player")
    assert "(Konträr level=3, solver)" in survey("kontraer --player advice", status=2)
    assert (tmp_path / "out").read_text() == both


def test_an_interrupted_comparison_has_begun_every_row_and_is_resumed(tmp_path):
    def interrupt():
        if ledger.done >= 2:
            raise KeyboardInterrupt

    with (
        Ledger.open(tmp_path / "out", [QUESTION, CASUAL], range(1, 51)) as ledger,
        local_workers(1) as workers,
        pytest.raises(KeyboardInterrupt),
    ):
        complete(ledger, workers, interrupt)
    assert [tally.counts.deals for tally in ledger.tallies] == [1, 1]
    resumed = compare(tmp_path / "out", range(1, 51), [QUESTION, CASUAL], local_workers(2))
    solver, casual = compare(tmp_path / "whole", range(1, 51), [QUESTION, CASUAL]).tallies
    assert resumed.tallies[1].pairs(resumed.tallies[0]) == casual.pairs(solver)
    assert len(entries(tmp_path / "out")) == 100


def test_a_larger_limit_leaves_the_other_rows_lines_alone(survey, tmp_path):
    survey("kontraer --level 1 --level 3 --player solver --player casual --positions 1")
    others = [e for e in entries(tmp_path / "out") if (e["level"], e["player"]) != (3, "solver")]
    assert "unknown: 0" in survey("kontraer --positions 1000000")
    assert entries(tmp_path / "out")[:-40] == others


def test_moves_come_on_request_and_lead_to_what_the_line_says(survey, tmp_path):
    players = "kontraer --player casual --player advice --deals=25-30"
    survey(players)
    assert not any("moves" in entry for entry in entries(tmp_path / "out"))
    survey(players, "--player=solver", "--moves")
    lines = entries(tmp_path / "out")
    assert len(lines) == 18
    assert {entry.get("ending") for entry in lines} == {"won", "gave_up", None}
    for entry in lines:
        game = Game.loads(f"game: kontraer\ndeal: {entry['deal']}")
        for move in entry["moves"] if entry["verdict"] != "lost" else ():
            game.play(move)
        assert (game.status == "won") == (entry["verdict"] == "winnable")
        if entry["player"] != "solver":
            assert entry["cards_up"] == game.cards_up()[0]
            assert (game.status == "won") == (entry["ending"] == "won")


def test_asking_for_moves_costs_no_proof(survey, tmp_path):
    survey("kontraer")
    assert "unknown: 0" in survey("kontraer --moves --positions 1")


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_casual_player_is_the_one_of_the_crowd_whose_turn_it_is(name):
    question = Question.checked(name, player="casual", with_moves=True)
    for answer in answer_batch(question, [1, 2, 67]):
        game, player = Game.deal(name, answer.deal), answer.deal % 64
        before, after = (crowd_results(game.rules, game.position, player + n) for n in (0, 1))
        assert answer.ending == ("won" if after[0] > before[0] else "gave_up")
        assert len(answer.moves) == after[2] - before[2]


def test_games_are_told_apart_by_their_keys_and_paired_by_their_cards(survey, tmp_path, define):
    define("shallow", piles=[2] * 8)
    define("renamed", name="renamed", title="Renamed")
    define("single", packs=1, title="Single")
    line = "gypsy shallow.toml renamed.toml single.toml --player casual"
    rows = json.loads(survey(line, "--json"))["rows"]
    assert [(row["title"], row["paired"]) for row in rows] == [
        ("Gypsy (gypsy)", None),
        ("Gypsy (shallow.toml)", True),
        ("Renamed", False),
        ("Single", False),
    ]
    assert len({row["game"] for row in rows}) == 4
    assert rows[0]["cards_up"] != rows[1]["cards_up"]
    assert "Gypsy (shallow.toml)" in survey(line)
    assert set(Counter(entry["game"] for entry in entries(tmp_path / "out")).values()) == {40}


@pytest.mark.parametrize(("lang", "separator", "mark"), [("en", ",", "."), ("de", ";", ",")])
def test_csv_has_the_figures_as_numbers(survey, tmp_path, lang, separator, mark):
    line = f"kontraer --player solver --player casual --lang {lang}"
    shown = survey(line, "--csv=-")
    for _ in range(2):
        rows = json.loads(survey(line, "--csv=table.csv", "--json"))["rows"]
    assert (tmp_path / "table.csv").read_text("utf-8") == f"\ufeff{shown}"
    first, second = csv.DictReader(shown.splitlines(), delimiter=separator)
    assert (list(first), first["title"], first["baseline"]) == (list(rows[0]), "Konträr", "")
    assert second["difference"] == f"{rows[1]['difference']:.6f}".replace(".", mark)
    assert second["difference"].startswith("-")


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        *((title, f"'{title}") for title in ("=1+1", "+1", "-1", "@A1", "1-2")),
        *((title, "'=1") for title in (" =1", "＝1", "\t=1\n")),
        ('a;=1,"+2', "a;'=1,'\"+2"),
        ('Oma, "Opa" 2', 'Oma, "Opa" 2'),
    ],
)
def test_a_title_stays_text_in_a_spreadsheet(survey, define, title, cell):
    define("mine", title=title)
    (row,) = csv.DictReader(survey("mine.toml --player casual --deals=1 --csv=-").splitlines())
    assert row["title"] == cell


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("kontraer gypsy --rules own --rules passes=1", "passes does not fit Gypsy"),
        ("kontraer gypsy --level 2", "Gypsy has no levels"),
        ("kontraer skat", 'no game "skat"'),
        ("kontraer gypsy --player casual --player advice", "no rules of thumb for Gypsy"),
        ("kontraer broad.toml --player casual", "2 to 14 piles"),
        ("kontraer --player casual --player nobody:play", "no module nobody"),
        ("kontraer --csv ./out", "needs a file of its own"),
        ("kontraer --csv notes", "is not a survey's table"),
        ("kontraer --csv nowhere/table.csv", "cannot be used"),
        ("kontraer --csv - --json", "both write to standard output"),
    ],
)
def test_bad_input_is_refused_before_any_deal(survey, tmp_path, define, line, cause):
    define("broad", title="Broad", piles=[1] * 15)
    (tmp_path / "notes").write_text("mine")
    assert cause in survey(line, status=2)
    assert {file.name for file in tmp_path.iterdir()} == {"notes", "broad.toml"}
    assert (tmp_path / "notes").read_text() == "mine"
