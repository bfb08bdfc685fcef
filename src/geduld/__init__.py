"""Geduld: the patiences Königsbergerin and Konträr."""

from geduld.engine.cards import Card
from geduld.engine.errors import BadRecord, IllegalMove
from geduld.engine.game import Game
from geduld.engine.moves import Move

__version__ = "1.0.0"
__all__ = ["BadRecord", "Card", "Game", "IllegalMove", "Move"]
