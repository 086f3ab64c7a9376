"""Equilibrium play for two players after the flop.

``spot``, ``sizes``, ``tree``, ``lines`` and ``locks`` describe the game. ``holdings``, ``boards``
and ``segments`` turn it into the core's tables, and ``plan`` counts their bytes. ``engine`` and
``discards`` run the walks, ``running`` says when to stop, and ``solution``, ``views`` and
``saving`` give the result.
"""
