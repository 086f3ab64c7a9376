"""Each game of several seats, played in Python. Nothing here needs Gymnasium or PettingZoo.

A game's module has its ``TABLE``, a ``PlainTable`` that takes ``(rules, players, **options)``.
These tables are the plain twins of the core's.
"""
