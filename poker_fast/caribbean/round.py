"""Where the pickles of release 0.1 find ``Round``."""

from poker_fast.caribbean.hand import Round

__all__ = ["Round"]
