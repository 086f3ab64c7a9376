"""Tournaments, in two layers: the rules, which store nothing, and their running in a room.

The rules, in reading order:

- ``tournament`` has the public class, and every call that changes it. ``state`` has its base class,
  with its properties and its JSON.
- ``structure`` has the terms that are fixed at the start, and ``entrants`` the players' records.
- ``floor`` balances and breaks the tables, and ``prizes`` divides the pool.
- ``listener`` is the interface by which a tournament reports each change.

In a room:

- ``director`` starts, times and ends a tournament. It is built from ``director_base`` (its state
  and storage), ``registration`` (entries) and ``prize_deals`` (deals among the last players).
- ``room_listener`` applies the tournament's changes to the room's tables, each a ``live_table``.
- ``pool`` moves the money, ``timetable`` keeps the time, and ``standings`` builds what is shown.
- ``loading`` reads stored tournaments, and ``upgrading`` converts those of release 0.1.

The director's modules use the private members of ``Tournament``, which are private only to this
package. A *deal* is either a deal of cards or, in ``make_deal`` and ``offer_deal``, an agreement to
share the prizes. A *round* is the hands whose losers are placed together: one hand, or in
hand-for-hand play one hand at every table.
"""
