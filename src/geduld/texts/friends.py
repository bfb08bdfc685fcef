"""The list of friends in words."""

from geduld.play.friends import Duel, Score
from geduld.texts import feats, sentences
from geduld.texts.words import Words


def score_told(score: Score, words: Words) -> str:
    """The score against one friend as a sentence."""
    return words("friends.score", **score._replace(name=feats.name(score.name, words))._asdict())


def duel_told(duel: Duel, words: Words) -> tuple[str, str]:
    """Which deal it is, and what there is to beat or how it came out."""
    rivals = duel.rivals
    told = feats.standings(duel.own, rivals, words) if duel.own else feats.to_beat(rivals, words)
    return sentences.deal_name(duel.variant, duel.deal, duel.daily, words), " ".join(told)
