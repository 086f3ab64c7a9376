"""A card room for any of the games: tables, clocks, feeds and tournaments, kept in a ledger.

``Room`` is the whole of a poker server but its network. ``Tournament`` has the rules of a
tournament, and can be played in a room or by itself. ``messages`` has the types of what a room
sends to its players.

To read the source, go in this order:

- The public calls. ``_room`` has the class, and the calls that read its tables. ``_house_calls``,
  ``_player_calls`` and ``_tournament_calls`` have the others.
- How a call is stored. ``_room_base`` makes each call all or nothing, and runs ``tick``.
  ``_unit_of_work`` collects the writes, and ``_clock`` keeps the alarms.
- A table. ``_table_state`` has its data, and ``_live_table`` deals and settles. ``_hand_in_play``
  takes the actions of one hand, with ``_decisions``, ``_advance_actions`` and ``_bots``.
  ``_seatings`` finds each game's own rules for chairs and buttons.
- A cash table. ``_cash_table`` seats players for money, within the limits of ``_admission``.
  ``_cash_games`` has a subclass for each game, and ``_jackpots`` the meters that they share.
- What players are sent. ``_views`` builds a snapshot of a table, ``_feed`` stores its events, and
  ``_hand_events`` makes those of a hand. ``_exports`` writes histories and proofs.
- Tournaments. ``tournaments/`` has a map of its own.
- Opening a stored room. ``_loading`` reads it, and ``_unreadable`` sets aside what is damaged.
  ``_upgrading``, ``adopting`` and ``_tournament`` serve data that earlier releases stored.

``_names`` has the rules for the names of rooms, tables and tournaments.

Some words have a fixed meaning here:

- The *house* is whoever runs the room, and a *house seat* is a player with no account, such as a
  bot. A bot's ``player`` is its kind, such as ``"easy"``.
- A *part* is a table or a tournament. A *title* is any name but a player's.
- A *row* is a named text in the ledger. A *live* row is read when the room opens, and a *live*
  table is one that is open.
- The ledger's ``dealer`` is its interface for a room, which holds chips and stores hands and rows.
  The ledger's ``Entry`` is its record of one hand, and has nothing to do with a tournament's entry.
- A *move* is a player's action as a hand stores it. A *step* is an item of the hand's history,
  which also has the blinds and the cards dealt.
"""

from poker_fast.room._exports import money
from poker_fast.room._room import Room
from poker_fast.room.tournaments.prizes import Finish
from poker_fast.room.tournaments.tournament import Tournament

__all__ = ["Finish", "Room", "Tournament", "money"]
