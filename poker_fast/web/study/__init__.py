"""The pages of ``poker-fast study``: the solver, the charts, reviewed hands, OFC and drills.

Each page has a class here whose ``request`` methods it calls, and a folder in ``static/study``.
"""

from poker_fast.web.study._app import StudyApp

__all__ = ["StudyApp"]
