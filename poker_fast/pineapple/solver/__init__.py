"""Equilibrium play for two players after the flop.

``spot``, ``amounts``, ``sizes``, ``tree``, ``lines`` and ``locks`` describe the game, which
``spelling`` reads from a file and ``upgrading`` from an earlier release. ``holdings``, ``boards``
and ``segments`` turn it into the core's tables, and ``plan`` counts their bytes. ``engine`` and
``discards`` run the walks, ``running`` repeats them until ``stopping`` says so, and ``solution``,
``nodes``, ``terms`` and ``saving`` give the result.
"""
