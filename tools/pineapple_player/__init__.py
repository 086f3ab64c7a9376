"""Trains Crazy Pineapple's automatic player, and measures its strength.

``__main__`` compiles and runs the trainer: train.c has the learning rule, rollouts.h plays hands
out, and games.h picks the tables to train at.

``measure`` plays the ``duels`` against simple opponents. ``assess`` runs the ``trials`` that
measure exploitability: ``states`` models the game, ``response`` has the best responses,
``estimator`` estimates what they win, and ``margins`` compares hands in bulk.
"""
