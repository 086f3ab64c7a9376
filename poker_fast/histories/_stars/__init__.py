"""PokerStars' text, which most sites and converters write, as the fields of PHH."""

from poker_fast.histories._stars.fields import CANCELLED, convert
from poker_fast.histories._stars.splitting import chunks

__all__ = ["CANCELLED", "chunks", "convert"]
