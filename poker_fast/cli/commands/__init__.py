"""A module for each command or group of commands, found by name and offering ``register(app)``.

All of them load for every run, so each imports its game, NumPy or an extra only when it is called.
"""
