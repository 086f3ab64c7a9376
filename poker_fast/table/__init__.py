"""The terminal table behind ``poker-fast play``. It is an application: no name here is public.

It is also the worked example for other applications, so a test limits it to the library's public
names and a few helpers. One thing is not to be copied: it frees a seated player's chips between
hands through ``Ledger.dealer``, which a card room should not do.

- ``sitting.py`` drives a ``Room`` from worker threads, and needs no Textual. Start there.
- ``game.py`` and ``GAME/game.py`` open a table with bots, and with a stake that rises.
- ``GAME/pages.py`` asks each solver for a hint, and describes any rules.
- ``game_screen.py`` keeps the solvers and the disk off the screen's thread.
"""
