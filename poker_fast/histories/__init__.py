"""Hand histories: written in PHH for all three games, and replayed from it or PokerStars' text."""

from poker_fast.histories._replaying import Replay
from poker_fast.histories._writing import dumps, dumps_many
from poker_fast.histories.reading import loads, replay

__all__ = ["Replay", "dumps", "dumps_many", "loads", "replay"]
