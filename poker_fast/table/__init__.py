"""The terminal table behind ``poker-fast play``. It is an application: no name here is public.

It uses only the library's public names, so it is also the worked example for other applications.
Start with ``sitting``, which joins a game, the ledger and the shuffle, and needs no Textual.
"""
