"""Finishing places with ties, for a tournament and for an OFC match."""

from __future__ import annotations

from collections.abc import Mapping


def finishing_places(
    stacks: Mapping[str, int] | Mapping[str, tuple[int, int]], ahead: int = 0
) -> dict[str, int]:
    """Returns each player's place, best first, behind the ``ahead`` players who outlast them all.

    The larger stack places higher, and equal stacks share the higher place. For players who go out
    in one hand, give the stacks that they began it with. A pair breaks ties by its second number.
    """
    richest_first = sorted(stacks, key=stacks.__getitem__, reverse=True)
    first: dict[object, int] = {}  # the best place of anyone with each stack
    return {
        name: first.setdefault(stacks[name], place)
        for place, name in enumerate(richest_first, ahead + 1)
    }
