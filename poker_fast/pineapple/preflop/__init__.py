"""The solver before the flop, for two to nine seats, and the charts that ship.

It is Monte Carlo CFR with external sampling, or discounted CFR over all deals where those are few
enough. An information set is a betting node and a class of hand or, after the flop, a bucket.
"The core", which is the C code in ``csrc/pineapple/preflop``, does the arithmetic. Discards are not
solved here, but follow "the policy", a fixed rule. docs/solver-design.md maps the papers to the
code.

The modules, in reading order:

- The game: ``spot`` is what the user describes, and ``spot_files`` reads it from a file.
  ``betting`` gives its actions, ``classes`` its private cards, and ``tree`` lays it out for the
  core. ``matchups`` has the showdowns of heads-up hold'em.
- The algorithm: ``engine`` holds the regrets and does an iteration, ``exploitability`` measures the
  average strategy, and ``running`` repeats the two.
- The result: ``solution`` follows a line with ``nodes`` to the numbers in ``decisions``.
  ``postflop`` goes on past the flop, and ``display`` lays a decision out for people.
- The charts: ``charts`` loads the solutions that ship, and ``lookup`` finds a real hand in them.
"""
