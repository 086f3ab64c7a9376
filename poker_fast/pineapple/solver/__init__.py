"""The solver from the flop on: discounted counterfactual regret minimisation (CFR) for two players.

An information set is a betting node, a board and a holding, which is a seat's two kept cards and
any discard. The solver works in vector form: one traversal handles all the holdings at once. "The
core" is the C code in ``csrc/pineapple/solver``. It does the arithmetic, on structs that Python
builds. docs/solver-design.md maps the papers to the code, and lists the words that are ours.

Three of those are met everywhere. A **line** is a sequence of actions and cards. Amounts are in
**parts**, which are chips or hundredths of a chip. A solve is **exact** if the betting has perfect
recall of the discard.

The modules, in reading order:

- The game: ``spot`` is what the user describes, with ``amounts``, ``sizes`` and ``locks``. ``tree``
  builds its betting, ``holdings`` its private cards and ``boards`` its chance outcomes. ``game``
  joins them, and ``lines`` follows a line of play to a public state.
- The storage: ``segments`` cuts the tree into pieces for the core. ``storage_plan`` places the
  regrets, ``memory`` and ``shortlists`` make them fit, and ``engine`` holds them.
- The algorithm: ``cfr`` does an iteration or a best response, and ``discards`` its hidden discard.
  ``running`` repeats the iterations until ``stopping`` ends them.
- The result: ``solution`` reads the average strategy through ``information_sets`` and ``nodes``.
  ``terms`` and ``notebook`` show it.
- The files: ``spot_files`` reads a spot, ``saving`` stores a solution, and ``upgrading`` reads a
  spot that release 0.1 stored.
"""
