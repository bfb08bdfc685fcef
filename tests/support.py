"""Reference cases, little boards and random play, for all tests."""

import json
import random
from pathlib import Path

from geduld import Game
from geduld.engine import definition_files
from geduld.engine.cards import RANKS, read_card
from geduld.engine.catalogue import CATALOGUE, entered
from geduld.engine.house_rules import VALUES
from geduld.engine.position import Pile, Position
from geduld.engine.variant import Variant

VARIANTS = [("koenigsbergerin", None), ("kontraer", 1), ("kontraer", 2), ("kontraer", 3)]


def cases(name):
    text = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()]


def case_id(case):
    return f"{case['game']}-{case.get('level', '')}-{case['deal']}"


def dealt(case):
    return Game.deal(case["game"], case["deal"], level=case.get("level"))


def played(case):
    game = dealt(case)
    for move in case["moves"].split():
        game.play(move)
    return game


def cards(text):
    return tuple(read_card(word) for word in text.split())


def board(foundations, *piles):
    """A position from pile 0 on. A pile is its face-up cards, or `face-down | face-up`."""
    halves = [pile.rpartition("|") for pile in piles]
    return Position(tuple(Pile(cards(down), cards(up)) for down, _, up in halves), foundations)


def random_variant(chance, name):
    """A game at a random level, with a random value for each house rule that fits it."""
    patience = CATALOGUE[name]
    rules = [f"{rule}={chance.choice(VALUES[rule])}" for rule in patience.own_rules.values]
    return Variant.of(name, chance.choice(patience.levels or [None]), " ".join(rules))


def random_play(name, level, seed, length):
    """Yield one game at its start and after each of up to `length` random moves."""
    chance = random.Random(seed)
    game = Game.deal(name, seed, level=level)
    yield game
    for _ in range(length):
        if not (moves := game.legal_moves()):
            return
        game.play(chance.choice(moves))
        yield game


def is_(code):
    """For `pytest.raises(Refusal, check=...)`."""
    return lambda refusal: refusal.code == code


def endgame(rules, chance, cards_left, piles=None):
    """A random position with about that many cards left, all of them face up.

    Konträr's piles are runs, as in play. A card that finds no place goes to the big pile.
    """
    full = len(rules.patience.foundation_ranks)
    heights = [full] * len(rules.patience.foundations)
    lowest = 0 if rules.patience.big_pile else 1
    for _ in range(cards_left):
        heights[chance.choice([n for n, height in enumerate(heights) if height > lowest])] -= 1
    left = [c for row, h in zip(rules.full_foundations, heights, strict=True) for c in row[h:]]
    chance.shuffle(left)
    if rules.patience.big_pile or chance.random() < 0.3:
        left.sort(key=lambda card: -rules.pile_ranks.index(card.rank) + chance.random() * 2)
    stock, columns = [], [[] for _ in range(rules.patience.piles)]
    for card in left:
        usable = columns[:piles]
        fitting = [pile for pile in usable if pile and rules.fits(card, pile[-1])]
        others = [pile for pile in usable if not (pile and rules.patience.big_pile)]
        places = fitting if fitting and chance.random() < 0.8 else others
        (chance.choice(places) if places else stock).append(card)
    if len(stock) > 8:
        return endgame(rules, chance, cards_left)
    chance.shuffle(stock)
    return Position(tuple(Pile((), tuple(pile)) for pile in (stock, *columns)), tuple(heights))


def random_definition(chance, *, small=False):
    """The text of a definition in which every key is chosen at random."""
    packs, is_dealt, aces_up = chance.choice([1, 2]), chance.random() < 0.5, chance.random() < 0.25
    middle = chance.choice([1, 2] if packs == 2 else [2, 3, 4]) if small else chance.randint(3, 11)
    ranks = ["A", *(RANKS[n] for n in sorted(chance.sample(range(2, 13), middle))), "K"]
    piles = [0] * (chance.randint(3, 5) if small else chance.randint(2, 14))
    cards, rules = 4 * packs * (len(ranks) - aces_up), ["empty", "back"]
    rules += [] if is_dealt else ["runs", "passes"]
    house = [f"{rule}={chance.choice(VALUES[rule])}" for rule in rules]
    rows = chance.randint(0, min(3, cards // len(piles))) * is_dealt
    house += [f"rows={rows}"] * bool(rows)
    room = cards - rows * len(piles) - (not is_dealt)
    for _ in range(chance.randint(max(0, room - 8) if small else 0, room)):
        piles[chance.randrange(len(piles))] += 1
    facts = {"name": f"n{chance.randrange(10**6)}", "packs": packs, "piles": piles}
    facts |= {"stock": "dealt" if is_dealt else "turned", "rules": " ".join(house)}
    facts |= {"ranks": " ".join(ranks), "aces_up": aces_up, "face_down": chance.random() < 0.7}
    if not is_dealt:
        facts["levels"] = chance.choice([[], [1, 2, 3], [1, 3], [1, 2]])
        facts |= {"first_turned": chance.randint(0, 1), "shuffles": chance.random() < 0.3}
        facts |= {"pile_ranks": " ".join([*ranks[1:], "A"])} if chance.random() < 0.3 else {}
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in facts.items())


def defined(text, filename=""):
    """The variant that a definition's text gives."""
    return Variant.of(entered(definition_files.read(text.encode(), filename)).key)


OMA = """name = "oma"                  # GAME in the formula for deal numbers
title = "Omas Sechs"
packs = 2
piles = [0, 0, 0, 0, 0, 0]
stock = "dealt"               # or "turned"
face_down = false
aces_up = true
rules = "rows=1 empty=any back=no"
"""
