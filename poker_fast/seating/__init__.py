"""Players at a table across hands: chairs, stacks, rising stakes and finishing places.

This package has no ledger and no clock. Each game subclasses ``Seating``, and a room runs those
subclasses. A *chair* is a place at the table, which a player keeps from hand to hand. A *seat* is
an index in one hand.

``base`` has ``Seating`` itself, ``names`` the rules for players' names, ``schedule`` the levels of
rising stakes, and ``places`` the order of finishing.
"""

from poker_fast.seating.base import Occupant, Seating, Terms, clockwise, derived_seed
from poker_fast.seating.names import (
    MAX_NAME,
    appearance,
    check_distinct,
    check_name,
    check_names,
    check_stored_name,
)
from poker_fast.seating.places import finishing_places
from poker_fast.seating.schedule import MAX_LEVELS, Schedule

__all__ = [
    "MAX_LEVELS",
    "MAX_NAME",
    "Occupant",
    "Schedule",
    "Seating",
    "Terms",
    "appearance",
    "check_distinct",
    "check_name",
    "check_names",
    "check_stored_name",
    "clockwise",
    "derived_seed",
    "finishing_places",
]
