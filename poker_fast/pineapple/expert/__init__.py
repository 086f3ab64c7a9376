"""The expert: charts before the flop, the network on it, and re-solving on the turn and river.

``replay`` goes back over a view's betting, ``trees`` grows the betting to come, ``resolving``
solves it, ``charts`` looks up the first round, and ``player`` reads the ranges and chooses.
docs/reference/pineapple-players.md has the method.
"""
