"""A decision before the flop as a player reads it: a grid, a few rules, and what was solved.

Nothing here prints, so a terminal, a page and a notebook can share it. In this folder a cell is a
square of the grid, and not one of the solver's numbers.
"""

from poker_fast.pineapple.preflop.display.decision import Decision, Fit
from poker_fast.pineapple.preflop.display.grid import Band, Cell, Grid, grid_of
from poker_fast.pineapple.preflop.display.summary import Rule, Summary, summary_of

__all__ = ["Band", "Cell", "Decision", "Fit", "Grid", "Rule", "Summary", "grid_of", "summary_of"]
