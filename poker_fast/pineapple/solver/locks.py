"""Node locking: strategies that the user fixes at some public states, while CFR solves the rest.

``check_locks`` checks their form when a ``Spot`` is made. ``read_locks`` then turns each into an
array by holding, which the core plays in place of regret matching.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from poker_fast._binding.solver import Floats
from poker_fast._support.checks import check_list, check_type, short_repr
from poker_fast.cards import Card, parse_cards
from poker_fast.errors import IllegalActionError, PokerError, RulesError
from poker_fast.odds import RangeError, parse_range
from poker_fast.pineapple.solver.amounts import check_number
from poker_fast.pineapple.solver.holdings import Holdings, Suits
from poker_fast.pineapple.solver.lines import PublicState, action_text, read_step

Locks: TypeAlias = dict[str, dict[str, dict[str, float]]]
"""By line, by range and by action, its probability."""

EVERY_HAND = "random"
FREE = -1.0  # in place of a probability, for a holding that is not locked
MAX_LOCKS = 1000
_MAX_ENTRIES = 1 << 16
_MAX_ACTIONS = 64
_SLACK = 0.002  # how far a lock's chances may be from a sum of 1, so that 0.333 is a third
_WITH_DISCARD = re.compile(r"\s*((?:[2-9TJQKA][cdhs]){2})/([2-9TJQKA][cdhs])\s*", re.IGNORECASE)


def _check_mix(given: Any) -> dict[str, float]:
    """Returns the probability of each action, from a mapping or the name of one action."""
    if isinstance(given, str):
        return {given: 1.0}
    if not isinstance(given, Mapping):
        raise TypeError(f"a lock is an action, or a mapping of chances, not {short_repr(given)}")
    strategy = {
        str(action): check_number(f"the chance of {short_repr(action)}", chance, 1, RulesError)
        for action, chance in check_list("actions in a lock", given.items(), _MAX_ACTIONS)
    }
    if abs(sum(strategy.values()) - 1) > _SLACK:
        raise RulesError(f"the chances in the lock {short_repr(given)} must add up to 1")
    return strategy


def check_locks(given: Any) -> Locks:
    """Returns the user's locks as ``Locks``. They may leave out the range, or the chances."""
    if not isinstance(given, Mapping):
        raise TypeError(f"locks must be a mapping by line, not {short_repr(given)}")
    locks = {}
    for line, lock in check_list("locks", given.items(), MAX_LOCKS):
        by_range = isinstance(lock, Mapping) and lock
        if not by_range or not all(isinstance(item, Mapping | str) for item in lock.values()):
            lock = {EVERY_HAND: lock}
        locks[check_type("a lock's line", line, str)] = {
            check_type("a lock's range", hands, str): _check_mix(strategy)
            for hands, strategy in check_list("ranges in a lock", lock.items(), _MAX_ENTRIES)
        }
    return locks


@dataclass(frozen=True, kw_only=True)
class Lock:
    """A fixed strategy for one seat at one public state.

    ``strategy`` is by action and holding, and is ``FREE`` for a holding that is not locked. At a
    discard it has one row, with the probability of each holding.
    """

    public_state: PublicState
    seat: int
    strategy: Floats

    def survives(self, suits: Suits, holdings: Holdings, root_cards: int) -> bool:
        """Returns whether the lock is the same after a renaming of suits."""
        dealt = self.public_state.board[root_cards:]
        if any(suits[card.suit] != card.suit for card in dealt):
            return False
        return np.array_equal(self.strategy[:, holdings.image(suits)], self.strategy)


def _named(text: str, holdings: Holdings, discarded: bool) -> list[int]:
    """Returns the holdings that a lock's range names."""
    if text == EVERY_HAND:
        return list(range(1, len(holdings)))
    if holdings.size == 3 and discarded and (one := _WITH_DISCARD.fullmatch(text)):
        found = holdings.find(parse_cards(one[1]), Card(one[2]))
    else:
        hands = parse_range(text, "pineapple" if holdings.size == 3 else "holdem")
        if set(hands.values()) != {1}:
            raise RangeError(f"{short_repr(text)} has weights: give the chances with the actions")
        if not discarded and len(next(iter(hands))) == 2:
            raise RangeError(f"{short_repr(text)} names two cards, and the player still has three")
        found = [holding for hand in hands for holding in holdings.find(hand)]
    if not found:
        raise RangeError(f"{short_repr(text)} has no hand of this player's range")
    return found


def _discard_strategy(named: list[int], mix: Mapping[str, float], holdings: Holdings) -> Any:
    by_card = np.zeros(52)
    for action, chance in mix.items():
        (kind, _, card), _ = read_step(action)
        if card is None:
            raise IllegalActionError(f"{kind} cannot be locked together with a discard")
        by_card[card] += chance / sum(mix.values())
    strategy = by_card[holdings.cards[:, 2]]
    short = [at for at in named if strategy[holdings.siblings[at]].sum() < 1 - _SLACK]
    if short:
        raise IllegalActionError(f"{holdings.hand_names[short[0]]} cannot {' and '.join(mix)}")
    return strategy[named]


def _read_lock(at: PublicState, entries: Mapping[str, Any], seats: Sequence[Holdings]) -> Lock:
    actions = [action for mix in entries.values() for action in mix]
    if read_step(actions[0])[0].kind != "discard":
        at = at.past_discards()
    node = at.betting_node
    if node.seat is None:
        raise IllegalActionError("nobody is to act")
    if (dead := at.dead[node.seat]) is not None:
        raise IllegalActionError(
            f"the line names the player's own discard: write 'discard' there, and to lock only the "
            f"hands that threw {dead}, name them as the like of 'AhKh/{dead}'"
        )
    holdings = seats[node.seat]
    strategy = np.full((len(node.children), len(holdings)), FREE, np.float32)
    for text, mix in entries.items():
        named = _named(text, holdings, discarded=node.discarded > node.seat)
        if node.kind == "discard":
            strategy[0, named] = _discard_strategy(named, mix, holdings)
            continue
        by_action = dict.fromkeys(node.children, 0.0)
        for action, chance in mix.items():
            by_action[action_text(node, action, at.stack)] += chance / sum(mix.values())
        strategy[:, named] = [[chance] for chance in by_action.values()]
    return Lock(public_state=at, seat=node.seat, strategy=strategy)


def read_locks(locks: Locks, root: PublicState, seats: Sequence[Holdings]) -> list[Lock]:
    """Returns each lock at its public state. In a lock, a later range overrides an earlier one."""
    found = {}
    for line, entries in locks.items():
        try:
            lock = _read_lock(root.follow(line), entries, seats)
        except PokerError as error:
            raise type(error)(f"the lock at {short_repr(line)}: {error}") from None
        if lock.public_state.line in found:
            raise RulesError(f"there are two locks at {short_repr(lock.public_state.line)}")
        found[lock.public_state.line] = lock
    return list(found.values())
