"""Games at the points that the browser tests need."""

from pathlib import Path

from geduld import Game
from tests.support import cases, played


def after(name: str, deal: int, moves: str = "", level: int | None = None) -> Game:
    return played({"game": name, "deal": deal, "level": level, "moves": moves})


def winning_moves(name: str, deal: int) -> list[str]:
    case = next(case for case in cases("wins") if (case["game"], case["deal"]) == (name, deal))
    return case["moves"].split()


def won(name: str, deal: int) -> Game:
    return after(name, deal, " ".join(winning_moves(name, deal)))


def kontraer(moves: str = "") -> Game:
    """QC lies on the big pile, and JH KD QS 7S JD 7C AD on the piles."""
    return after("kontraer", 1, moves)


def koenigsbergerin(moves: str = "") -> Game:
    """The columns hold 7H KD 5H QH QC 7C 2S 6C."""
    return after("koenigsbergerin", 11, moves)


def k7(move_count: int) -> Game:
    """Königsbergerin deal 7, after that many moves of a winning line."""
    return recorded("koenigsbergerin-7").beginning(move_count)


def recorded(name: str) -> Game:
    """A won game from the fixtures."""
    return Game.loads((Path(__file__).parents[1] / "fixtures" / f"{name}.geduld").read_bytes())


def variant_case(name: str, deal: int, rules: str = "") -> Game:
    """A reference case of the relatives and house rules, after its moves."""
    wanted = name, deal, rules
    case = next(c for c in cases("variants") if (c["game"], c["deal"], c["rules"]) == wanted)
    game = Game.deal(name, deal, level=case.get("level"), rules=rules)
    for move in case["moves"].split():
        game.play(move)
    return game


def long_run() -> Game:
    """Column 6 ends in a run of twelve cards, and column 4 is empty."""
    return after("koenigsbergerin", 18, " ".join(winning_moves("koenigsbergerin", 18)[:88]))


def long_column() -> Game:
    """Column 5 holds 25 cards."""
    return after(
        "koenigsbergerin", 150, " ".join([*winning_moves("koenigsbergerin", 150)[:70], "d d d"])
    )


def nearly_won(name: str, deal: int, moves_left: int) -> Game:
    return after(name, deal, " ".join(winning_moves(name, deal)[:-moves_left]))


def stuck() -> Game:
    return after("kontraer", 34, "0-f 4-f 7-f 2-6 3-4 4-6 5-2 5-f 6-f 7-1 7-f")


def just_lost() -> Game:
    """Winnable before its fifth and last move, and lost after it."""
    return after("kontraer", 639, "7-2 4-5 4-f 1-f 5-1x2")


def before_the_loss() -> Game:
    return just_lost().beginning(4)


def only_dealt(rows: int) -> Game:
    """Königsbergerin without a single move between the deals. The fourth deal costs most."""
    return after("koenigsbergerin", 4101, "d " * rows)
