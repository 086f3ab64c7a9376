"""Equilibrium play before the flop, for two to nine seats, and the charts that ship.

``spot``, ``betting`` and ``classes`` describe the game, and ``layout`` turns it into the core's
tables. ``engine`` iterates, ``measuring`` finds the values and the exploitability, and ``running``
says when to stop. ``solution``, ``sheets`` and ``nodes`` give the result. ``charts`` loads the
solutions that ship, and ``lookup`` finds a real hand's place in them.
"""
