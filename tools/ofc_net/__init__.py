"""Trains the network of the OFC quick player: ``python -m tools.ofc_net --help``."""
