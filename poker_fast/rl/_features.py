"""The names of an observation's features."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_fast._support.checks import check_type, short_repr
from poker_fast.errors import PokerError


class Entry(NamedTuple):
    """One feature: the part that it belongs to, and its label along each axis of that part."""

    part: str
    labels: tuple[str, ...]

    @property
    def name(self) -> str:
        return f"{self.part}[{','.join(self.labels)}]" if self.labels else self.part


def entries(part: str, *axes: Iterable[object]) -> list[Entry]:
    """Returns a feature for each combination of labels. The last axis varies fastest."""
    return [Entry(part, tuple(map(str, labels))) for labels in product(*axes)]


class Features:
    """The names and places of an observation's features, which every environment has.

    A part, such as ``"stacks"``, is a group of features, and ``"stacks[0]"`` is one of them.
    """

    def __init__(self, layout: Iterable[Entry]) -> None:
        self._layout = tuple(layout)
        self._names = tuple([entry.name for entry in self._layout])
        places: dict[str, list[int]] = defaultdict(list)
        for place, entry in enumerate(self._layout):
            places[entry.part].append(place)
        self._parts = {part: self._shaped(found) for part, found in places.items()}

    def _shaped(self, places: list[int]) -> NDArray[np.intp]:
        axes = zip(*[self._layout[place].labels for place in places], strict=True)
        return np.array(places, np.intp).reshape([len(set(labels)) for labels in axes])

    @property
    def names(self) -> tuple[str, ...]:
        """Returns the name of every feature, in the order of the observation."""
        return self._names

    @property
    def parts(self) -> dict[str, tuple[int, ...]]:
        """Returns the shape of each part, by its name."""
        return {part: places.shape for part, places in self._parts.items()}

    def index(self, name: str) -> NDArray[np.intp]:
        """Returns where a part or a feature lies in an observation, in the shape of the part.

        Raises ``PokerError`` if nothing has that name.
        """
        if check_type("name", name, str) in self._parts:
            return self._parts[name].copy()
        if name in self._names:
            return np.array(self._names.index(name), np.intp)
        part = name.partition("[")[0]
        if part in self._parts:
            first, last = (self._names[at] for at in self._parts[part].ravel()[[0, -1]])
            known = f"those of {part} run from {first} to {last}"
        else:
            known = f"the parts are {', '.join(self._parts)}"
        raise PokerError(f"no feature is named {short_repr(name)}: {known}")

    def take(self, observation: Any, name: str) -> NDArray[Any]:
        """Returns a copy of a part or a feature of one observation, or of a batch of them.

        The features are the last axis, and the part's shape takes its place. PettingZoo's
        dictionary will do too. Raises ``PokerError`` for an unknown name, or for an observation
        of another length.
        """
        if isinstance(observation, Mapping) and "observation" in observation:
            observation = observation["observation"]
        array = np.asarray(observation)
        if array.shape[-1:] != (len(self),):
            raise PokerError(
                f"an observation has {len(self)} features in its last axis, "
                f"but this has the shape {array.shape}"
            )
        return array.take(self.index(name), axis=-1)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"<rl.Features: {len(self)} in {', '.join(self._parts)}>"
