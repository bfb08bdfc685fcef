"""The manual's chapter on a patience of one's own, written from its definition."""

from geduld.engine.cards import RANKS, Card
from geduld.engine.game import Game
from geduld.engine.patience import Patience
from geduld.engine.variant import Variant
from geduld.texts.words import Words


def about(patience: Patience, words: Words) -> str:
    """One sentence for a list of games."""
    return words(f"web.own.about.{patience.stock}", cards=_size(patience), piles=patience.piles)


def markdown(patience: Patience, words: Words) -> str:
    """The chapter's text. It holds nothing that the definition's author has worded."""
    game = Game.of(Variant.of(patience.key), 1)
    paragraphs = [
        " ".join(_aim(patience, words)),
        " ".join(_opening(game, words)),
        _building(patience, words),
        "\n".join(f"- {line}" for line in _moves(game.variant, words)),
        " ".join(_stock(game, words)),
        words("own.example"),
        f"```board {patience.key}\n{game}\n```",
        words("own.points", count=len(patience.points), points=_either(patience.points, words)),
    ]
    return "\n\n".join(paragraphs)


def _size(patience: Patience) -> int:
    return len(patience.foundations) * len(patience.foundation_ranks)


def _either(numbers: tuple[int, ...], words: Words) -> str:
    *first, last = map(str, numbers)
    return words("typed.or").join(filter(None, [", ".join(first), last]))


def _aim(patience: Patience, words: Words) -> list[str]:
    ranks = [words(f"card.rank.{RANKS[rank]}") for rank in patience.foundation_ranks]
    return [
        words("own.aim", count=patience.packs, cards=_size(patience)),
        words("own.foundations", ranks=ranks),
        words("own.aces_up" if patience.aces_up else "own.start_empty"),
    ]


def _opening(game: Game, words: Words) -> list[str]:
    patience, (stock, *piles) = game.rules.patience, game.view().piles
    sizes = [pile.hidden + len(pile.cards) for pile in piles]
    if len({*sizes}) == 1:
        lines = [words("own.piles_alike", piles=len(piles), count=sizes[0])]
    else:
        lines = [words("own.piles", piles=len(piles), sizes=sizes)]
    if any(pile.hidden for pile in piles):
        rows = int(patience.own_rules.rows or 0)
        lines.append(words("own.face_down_rows" if rows else "own.face_down", rows=rows + 1))
    elif any(sizes):
        lines.append(words("own.face_up"))
    lines.append(words("own.rest", count=stock.hidden + len(stock.cards)))
    return lines + [words("own.first_turned")] * len(stock.cards)


def _building(patience: Patience, words: Words) -> str:
    lower, higher = patience.pile_ranks[-2:]
    cards = {"onto": Card(higher, 2), "first": Card(lower, 0), "second": Card(lower, 1)}
    text = words("own.building", **{name: f"[{card}]" for name, card in cards.items()})
    return f"{text} {words('own.ace_high')}" if patience.ace_high else text


def _moves(variant: Variant, words: Words) -> list[str]:
    rules = {"runs": "any"} | variant.house.values
    lines = [words(f"own.runs.{rules['runs']}")]
    highest = words(f"card.rank.{RANKS[variant.patience.pile_ranks[-1]]}")
    lines += [
        words(f"own.empty.{rules['empty']}", rank=highest),
        words(f"house.back.{rules['back']}"),
    ]
    hides = variant.patience.face_down and max(variant.patience.pile_sizes) > 1
    return lines + [words("own.turning_up")] * hides


def _stock(game: Game, words: Words) -> list[str]:
    patience, view = game.rules.patience, game.view()
    if not (view.piles[0].hidden or view.piles[0].cards):
        return []
    if not patience.big_pile:
        short_row = view.piles[0].hidden % patience.piles
        lines = [words("own.dealing", count=view.deals_left)]
        return lines + [words("own.short_row", count=short_row)] * bool(short_row)
    if patience.levels[1:]:
        lines = [words("own.turning_by_level", levels=_either(patience.levels, words))]
    else:
        lines = [words("own.turning", count=game.variant.cards_turned)]
    lines += [words("own.playing_from_it"), words(f"house.passes.{game.variant.house.passes}")]
    return lines + [words("own.shuffling")] * game.variant.shuffles
