"""Binds the Independent Chip Model. Stacks must be above 0, and at least as many as the prizes."""

from __future__ import annotations

from collections.abc import Sequence

from poker_fast._binding.core import ffi, lib

MOST_PLAYERS: int = lib.PF_ICM_MOST_PLAYERS


def exact_shares(stacks: Sequence[float], prizes: Sequence[float]) -> list[float] | None:
    """Returns each stack's exact share of the prizes, or ``None`` if that would take too long."""
    players, places = len(stacks), len(prizes)
    work = ffi.new("double[]", lib.pf_icm_exact_room(players, places))
    shares = ffi.new("double[]", players)
    done = lib.pf_icm_exact(stacks, players, prizes, places, work, shares)
    return list(shares) if done else None


def sampled_shares(
    stacks: Sequence[float], prizes: Sequence[float], seed: int, samples: int
) -> tuple[list[float], list[float]]:
    """Returns an estimate of each stack's share, and the standard error of each estimate."""
    players, places = len(stacks), len(prizes)
    work = ffi.new("double[]", lib.pf_icm_sample_room(players))
    shares, errors = ffi.new("double[]", players), ffi.new("double[]", players)
    if not lib.pf_icm_sample(stacks, players, prizes, places, seed, samples, work, shares, errors):
        raise TypeError("the core needs two samples, a prize, and a stack for each prize")
    return list(shares), list(errors)
