"""Crazy Pineapple: called down or played by ``auto`` in the core, or by any players in Python."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding import pineapple as core
from poker_fast._binding import player as automatic
from poker_fast._binding.simulate import step_seed
from poker_fast._games import PINEAPPLE
from poker_fast._support.checks import check_type
from poker_fast._support.fast_paths import FastPath
from poker_fast.decks import Deck
from poker_fast.errors import RulesError
from poker_fast.pineapple import Action, Hand, Rules, Showdown, View
from poker_fast.pineapple.actions import read_action
from poker_fast.pineapple.basic import basic_action, pot_odds_action
from poker_fast.pineapple.expert.player import expert_action
from poker_fast.pineapple.luck import board_luck
from poker_fast.pineapple.machine import MACHINE, packed
from poker_fast.pineapple.players import auto_action, network_action
from poker_fast.pineapple.rules import MAX_SEATS, check_stacks
from poker_fast.pineapple.streets import TABLE_CARDS
from poker_fast.simulation._jobs import CATEGORY_NAMES, Job, Summary, by_name, decks, pieces, shares
from poker_fast.simulation._players import Player, call_down, play_out, seat_players
from poker_fast.simulation._results import WinRate
from poker_fast.simulation._tallies import (
    Tally,
    hands_in,
    margins,
    means,
    merged,
    of_samples,
    of_single_hands,
)
from poker_fast.simulation.stacks import stacks_for
from poker_fast.values import CATEGORY_SHIFT

_OUTCOMES = ("win", "split", "lose", "fold")
_WIN, _SPLIT, _LOSE, _FOLD = range(len(_OUTCOMES))
# The sums of adjusted results have names that start so. They are in whole parts of a chip, so that
# they too add in any order.
_ADJUSTED, _CHIP_PARTS = "adjusted ", 1 << 16

# ``Hand`` plays the betting once, and the core divides those same pots, raked, for every deal.
# Those who call down run the board once, and show.
CALLED_DOWN = FastPath(
    name="the simulation of hands called down",
    rules=Rules,
    implements=("discard", "high_low"),
    unaffected=(
        "small_blind",
        "big_blind",
        "betting",
        "ante",
        "big_blind_ante",
        "straddles",
        "open_fold",
        "rake",
        "showdown",
        "max_runs",
    ),
)


def _at_random(view: View, seed: int) -> Action:
    """Returns a random action, by drawing its kind evenly and then any raise's size evenly."""
    draw, actions = Random(seed).random, view.legal_actions()  # only `random` never changes
    sizes = view.raise_range[1] - view.raise_range[0] + 1 if view.raise_range else 0
    simple = len(actions) - sizes
    kind = int(draw() * (simple + 1 if sizes else simple))
    return actions[kind if kind < simple else simple + min(int(draw() * sizes), sizes - 1)]


_CALL = Player("call", call_down)
# In checkpoints of version 1 "auto" is the basic player, and in version 2 the network. Neither
# makes safe calls there. New weights change the network's probes, which ends the runs of both.
_POT_ODDS = Player("basic", pot_odds_action, seeded=True, probes=(("basic", 40),))
_NETWORK = Player("auto", network_action, seeded=True, probes=(("auto", 400),))
_BASIC = _POT_ODDS._replace(decide=basic_action, revision=2, formers=(_POT_ODDS, _POT_ODDS))
_AUTO = _NETWORK._replace(decide=auto_action, revision=2, formers=(_POT_ODDS, _NETWORK))
_ON_MACHINE = _AUTO, _NETWORK
_EXPERT = Player("expert", expert_action, seeded=True, probes=(("auto", 400), ("expert", 8)))
_BUILT_IN = (_CALL, _AUTO, _BASIC, _EXPERT, Player("random", _at_random, seeded=True))


def _outcome(end: Showdown, seat: int) -> int:
    pots = [pot for pot in end.pots if seat in pot.eligible]
    if not pots and all(shown.seat != seat for shown in end.hands):
        return _FOLD
    taken = sum(share.chips for pot in pots for share in pot.high + pot.low if share.seat == seat)
    if not taken:
        return _LOSE
    whole_pots = all(
        share.seat == seat or not share.chips for pot in pots for share in pot.high + pot.low
    )
    return _WIN if whole_pots else _SPLIT


def _records_of(end: Showdown) -> list[list[int]]:
    """Returns each seat's result as the core records it, with the hands of the first run."""
    shown = {hand.seat: (hand.high, hand.low) for hand in end.hands if not hand.run}
    return [
        [net, _outcome(end, seat), *shown.get(seat, (0, 0))] for seat, net in enumerate(end.payoffs)
    ]


def _tally_of(records: NDArray[Any], luck: NDArray[np.float64] | None) -> Tally:
    """Returns the tally of some deals. Both arrays are indexed by seating, deal and player."""
    seatings, _, seats, _ = records.shape
    fields = records[..., : automatic.LUCK].reshape(-1, seats, automatic.LUCK).T
    outcomes, highs, lows = fields[automatic.OUTCOME :].astype(np.int64)

    def counts(rows: Iterable[NDArray[np.int64]], kinds: int) -> list[int]:
        return [count for row in rows for count in np.bincount(row, minlength=kinds).tolist()]

    nets = records[..., automatic.NET].astype(object).sum(axis=0).T  # the sums may pass 64 bits
    tally = of_samples(seatings, nets.tolist()) | {
        "outcomes": counts(outcomes, len(_OUTCOMES)),
        "categories": counts((h[h > 0] >> CATEGORY_SHIFT for h in highs), len(CATEGORY_NAMES)),
        "lows": (lows > 0).sum(axis=1).tolist(),
    }
    if luck is not None:
        parts = np.frompyfunc(round, 1, 1)(luck * _CHIP_PARTS).sum(axis=0).T
        sums = of_samples(seatings, (nets * _CHIP_PARTS - parts).tolist())
        tally |= {_ADJUSTED + name: values for name, values in sums.items()}
    return tally


def _win_rate(tally: Tally, big_blind: int, prefix: str = "") -> WinRate:
    sums = {name.removeprefix(prefix): tally[name] for name in tally if name.startswith(prefix)}
    rates, errors = (
        tuple(100 * chips / big_blind for chips in figure(sums)) for figure in (means, margins)
    )
    return WinRate(rates, errors)


class PineappleJob(Job):
    """Plays Crazy Pineapple. A round is one deal, which ``duplicate`` plays in every seating.

    Every hand starts from the same stacks. The seatings of a deal also share the players' seeds.
    """

    game = PINEAPPLE
    rules: Rules

    def __init__(
        self,
        rules: Rules,
        strategy: object = None,
        players: int | None = None,
        stacks: int | Sequence[int] | None = None,
        rotate: bool = False,
        duplicate: bool = False,
        adjusted: bool = False,
    ) -> None:
        self.rules, self._duplicate = rules, check_type("duplicate", duplicate, bool)
        self._rotate = check_type("rotate", rotate, bool) or duplicate
        self._adjusted = check_type("adjusted", adjusted, bool)
        stacks = check_stacks(stacks) if isinstance(stacks, Iterable) else stacks
        usual = len(stacks) if isinstance(stacks, tuple) else PINEAPPLE.usual_players
        self.players = seat_players(strategy, players, _BUILT_IN, usual, MAX_SEATS)
        seats = len(self.players)
        self._stacks = stacks_for(rules, seats, stacks)
        self.round_hands = seats if duplicate else 1

        # If all call down, the cards do not change the betting. So the rules play that once, here.
        hand = Hand(rules, self._stacks, Deck(0))
        play_out(hand, [_CALL] * seats, 0)
        end = hand.result
        assert end is not None
        self._paid = [-net for net in end.payoffs]
        for share in [share for pot in end.pots for share in pot.high + pot.low]:
            self._paid[share.seat] += share.chips
        pots = [(pot.amount - pot.rake, pot.eligible) for pot in end.pots]
        self._table = core.ShowdownTable(
            seats, rules.hole_cards, rules.discard, rules.high_low, pots
        )
        self._called_down = (
            all(player.decide is call_down for player in self.players)
            and CALLED_DOWN.covers(rules)
            and not (self._rotate or adjusted)
            and all(amount for amount, _ in pots)
            and sum(self._paid) <= core.MOST_CHIPS
        )
        self.grain = core.STREAM_HANDS if self._called_down else 1
        self.in_core = self._called_down or self._on_machine()

    def _on_machine(self) -> bool:
        return (
            all(player in _ON_MACHINE or player.decide is call_down for player in self.players)
            and MACHINE.covers(self.rules)
            and sum(self._stacks) < 2**63
        )

    def hands_to_play(self, asked: int) -> int:
        return asked + -asked % self.round_hands

    def check_new_run(self) -> None:
        seats = list(zip(self.players, self._stacks, strict=True))
        if self._duplicate and all(seat == seats[0] for seat in seats):
            raise RulesError(
                f"duplicate deals compare players, and all of these are {self.players[0].name} "
                "with one stack: give each player a strategy"
            )

    def settings(self) -> dict[str, Any]:
        return {
            "players": len(self.players),
            "stacks": self._stacks,
            "rotate": self._rotate,
            "duplicate": self._duplicate,
            "adjusted": self._adjusted,
        }

    def spell(self, answer: object) -> str:
        return str(read_action(answer))

    def _call_down(self, seed: int, hands: range) -> Tally:
        seats, n = core.play(self._table, seed, [*pieces(hands, core.STREAM_HANDS)]), len(hands)
        both = list(zip(seats, self._paid, strict=True))
        net = [seat.chips - n * paid for seat, paid in both]
        squares = [seat.squares - 2 * paid * seat.chips + n * paid**2 for seat, paid in both]
        return of_single_hands(n, net, squares) | {
            "outcomes": [c for s in seats for c in (s.wins, s.splits, n - s.wins - s.splits, 0)],
            "categories": [count for seat in seats for count in seat.categories],
            "lows": [seat.lows for seat in seats],
        }

    def _play_on_machine(self, seed: int, deals: range) -> Iterator[Tally]:
        stakes = packed(self.rules, self.rules.forced_bets(len(self.players)))
        assert stakes is not None
        table = automatic.AutomaticTable(
            stakes=stakes,
            stacks=self._stacks,
            automatic=[player in _ON_MACHINE for player in self.players],
            rotate=self._rotate,
            network_only=_NETWORK in self.players,
            adjusted=self._adjusted,
        )
        seatings = (
            automatic.play(table._replace(first=first), seed, pieces(deals, core.STREAM_HANDS))
            for first in range(self.round_hands)
        )
        for played in zip(*seatings, strict=True):
            records = np.stack(played)
            luck = records.view(np.float64)[..., automatic.LUCK]
            yield _tally_of(records, luck if self._adjusted else None)

    def _play_in_python(self, seed: int, deals: range) -> Tally:
        rules, seats = self.rules, len(self.players)
        shape = self.round_hands, len(deals), seats
        records, luck = np.empty((*shape, automatic.LUCK), object), np.empty(shape)
        cards = rules.hole_cards * seats + TABLE_CARDS
        for row, deck in enumerate(decks(seed, deals, core.STREAM_HANDS, cards)):
            number = deals[row]
            if rules.max_runs > 1:  # the first run keeps the cards that the core deals
                deck = Deck.stacked(deck.deal(cards), step_seed(seed, number, 1))
            for seating in range(self.round_hands):
                first = seating + (number if self._rotate else 0)
                order = [(first + seat) % seats for seat in range(seats)]
                hand = Hand(rules, [self._stacks[player] for player in order], deck)
                play_out(hand, [self.players[at] for at in order], step_seed(seed, number, 0))
                assert hand.result is not None
                records[seating, row, order] = _records_of(hand.result)
                if self._adjusted:
                    luck[seating, row, order] = board_luck(hand, step_seed(seed, number, 2))
        return _tally_of(records, luck if self._adjusted else None)

    def play(self, seed: int, rounds: range, most_hands: int) -> Tally:
        deals = rounds[: most_hands // self.round_hands]
        if self._called_down:
            return self._call_down(seed, deals)
        if self._on_machine():
            return reduce(merged, self._play_on_machine(seed, deals))
        return self._play_in_python(seed, deals)

    def summary(self, tally: Tally) -> Summary:
        categories = by_name(CATEGORY_NAMES, tally["categories"])
        shown = [sum(counts) for counts in zip(*categories.values(), strict=True)]
        rates = {"showdown": shares(shown, [hands_in(tally)] * len(shown))}
        if self.rules.high_low:
            rates["low"] = shares(tally["lows"], shown)
        blind = self.rules.big_blind
        return Summary(
            by_name(_OUTCOMES, tally["outcomes"]),
            categories,
            rates,
            win_rate=_win_rate(tally, blind),
            adjusted=_win_rate(tally, blind * _CHIP_PARTS, _ADJUSTED) if self._adjusted else None,
        )


JOB = PineappleJob
