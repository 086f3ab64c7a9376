"""Each game packed for the core's vector of tables. Nothing here needs Gymnasium or PettingZoo.

A game's module has ``for_vector(rules, players, **options)``, the names of its ``OPTIONS``, and
``features(players, jokers)``. One of several seats also names the ``CORE_OPPONENTS``.
"""
