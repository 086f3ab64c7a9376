"""Pineapple OFC with Fantasyland carried over: the quick player in the core, or any in Python."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_fast._binding import simulate as core
from poker_fast._binding.simulate import CATEGORIES, CHIPS, DEALT, EARNED, FOULED, ROYALTIES
from poker_fast._games import OFC
from poker_fast._support.checks import MAX_CHIPS, check_chips, check_list, check_type
from poker_fast._support.fast_paths import FastPath
from poker_fast.decks import Deck
from poker_fast.errors import RulesError
from poker_fast.ofc import Action, Hand, Rake, Rules, ScoreSheet, View
from poker_fast.ofc.adviser_position import packed_objective
from poker_fast.ofc.boards import MAX_PLAYERS, read_action
from poker_fast.ofc.moves import cards_to_place
from poker_fast.ofc.players import auto_action, quick_action
from poker_fast.ofc.rules import CORE, MAX_REPEATS, packed_rules, repeats_allowed
from poker_fast.ofc.seats import by_seat
from poker_fast.simulation._jobs import CATEGORY_NAMES, Job, Summary, by_name, shares
from poker_fast.simulation._players import Player, play_out, seat_players
from poker_fast.simulation._tallies import Tally, hands_in, merged

_OUTCOMES = ("win", "tie", "lose", "foul", "in_fantasyland", "entry", "repeat")
_ROWS = ("top", "middle", "bottom")
_CATEGORIES = tuple(f"{row}_{name}" for row in _ROWS for name in CATEGORY_NAMES)
_ON_TOP = ("high_card", "pair", "three_of_a_kind")
_BATCH_ROUNDS = 1024
_ROOM_A_ROUND = 4  # hands; a batch that needs more is played again with more

WHOLE_ROUNDS = FastPath(
    name="the simulation of the quick player",
    rules=Rules,
    implements=(*CORE.implements, "button_always_moves", "rake"),
    unaffected=("early_fantasyland",),  # simulated players wait for their turns
)


def _at_random(view: View, seed: int) -> Action:
    """Returns a move that puts random cards in random free places."""
    draw = Random(seed).random  # of its methods, only this one is promised never to change
    cards = sorted(view.cards, key=lambda _: draw())[: cards_to_place(len(view.cards))]
    free = [row for row, room in enumerate(view.board.room) for _ in range(room)]
    placed = list(zip(cards, sorted(free, key=lambda _: draw()), strict=False))
    return Action(*[[card for card, at in placed if at == row] for row in range(len(_ROWS))])


_BUILT_IN = (
    Player("quick", quick_action, probes=(("quick", 300),)),
    Player("auto", auto_action, seeded=True, probes=(("quick", 300), ("auto", 1))),
    Player("random", _at_random, seeded=True),
)


def _record(hand: Hand, sheet: ScoreSheet, seat: int) -> tuple[int, ...]:
    """Returns one seat's result in a hand, laid out as the core records it."""
    dealt, earned = hand.fantasyland[seat], sheet.fantasyland[seat]
    variant = hand.rules.variant
    top, middle, bottom = variant.strengths(sheet.boards[seat].rows)
    categories = int(top.category), variant.middle_category(middle), int(bottom.category)
    return sheet.chips[seat], sheet.fouled[seat], sheet.royalties[seat], dealt, earned, *categories


def _raked(records: NDArray[np.int64], rake: Rake) -> NDArray[np.int64]:
    """Takes the rake off the core's records. Each distinct amount is priced only once."""
    won = records[:, :, CHIPS]
    amounts, which = np.unique(won, return_inverse=True)
    taken = np.array([rake.taken_from(amount) for amount in amounts.tolist()], np.int64)
    won -= taken[which].reshape(won.shape)
    return records


def _ends(records: NDArray[Any]) -> NDArray[np.bool_]:
    """Returns whether each hand ends its round, as it does if nobody earns Fantasyland."""
    return np.asarray(~(records[:, :, EARNED] > 0).any(axis=1))


def _tally(records: NDArray[Any]) -> Tally:
    """Returns the tally of records that go by hand and player. Each round is one sample."""
    starts = np.flatnonzero(np.append(True, _ends(records)[:-1]))
    lengths = np.diff(starts, append=len(records))
    won, facts = records[:, :, CHIPS], records[:, :, FOULED:].astype(np.int64)
    if (int(np.abs(won).max()) * len(records)) ** 2 >= 2**63:
        won = won.astype(object)
    rounds = np.add.reduceat(won, starts)
    fouled, royalties, dealt, earned = (
        facts[:, :, field - FOULED] for field in (FOULED, ROYALTIES, DEALT, EARNED)
    )
    inside, stays = dealt > 0, earned > 0
    outcomes = won > 0, won == 0, won < 0, fouled > 0, inside, stays & ~inside, stays & inside
    rows = facts[:, :, CATEGORIES - FOULED :].reshape(len(records), -1)
    cells = rows + len(CATEGORY_NAMES) * np.arange(rows.shape[1])
    return {
        "size": [len(records), len(starts), int(lengths @ lengths)],
        "net": rounds.sum(axis=0).tolist(),
        "squares": (rounds * rounds).sum(axis=0).tolist(),
        "cross": (lengths @ rounds).tolist(),
        "outcomes": np.sum(outcomes, axis=1).T.ravel().tolist(),
        "categories": np.bincount(
            cells.ravel(), minlength=len(CATEGORY_NAMES) * rows.shape[1]
        ).tolist(),
        "royalties": royalties.sum(axis=0).tolist(),
    }


class OfcJob(Job):
    """Plays OFC. A round is a hand and all the Fantasyland hands that follow from it."""

    game = OFC
    rounds_vary = True
    rules: Rules

    def __init__(
        self,
        rules: Rules,
        strategy: object = None,
        players: int | None = None,
        stacks: int | Sequence[int] | None = None,
        rotate: bool = False,
        stake: int = 1,
    ) -> None:
        self.rules, self._rotate = rules, check_type("rotate", rotate, bool)
        if isinstance(stacks, Iterable):
            stacks = check_list("stacks", stacks, MAX_PLAYERS, RulesError)
        usual = max(len(stacks), 2) if isinstance(stacks, list) else OFC.usual_players
        self.players = seat_players(strategy, players, _BUILT_IN, usual, MAX_PLAYERS)
        seats = len(self.players)
        self._stake, self._stacks = check_chips("stake", stake, 1), None
        if stacks is not None:
            each = stacks if isinstance(stacks, Iterable) else [stacks] * seats
            self._stacks = by_seat("stacks", each, seats, 1, MAX_CHIPS)
        self.in_core = (
            all(player.decide is quick_action for player in self.players)
            and WHOLE_ROUNDS.covers(rules)
            and max((self._stake, *(self._stacks or ()))) <= core.OFC_MOST_CHIPS
        )
        self.grain = 64 if self.in_core else 1

    def settings(self) -> dict[str, Any]:
        seating = {"players": len(self.players), "rotate": self._rotate}
        return {**seating, "stake": self._stake, "stacks": self._stacks}

    def spell(self, answer: object) -> str:
        return str([sorted(map(int, row)) for row in read_action(answer).rows])

    def _in_core(self, seed: int, rounds: range, most_hands: int) -> NDArray[np.int64]:
        rules = self.rules
        table = core.OfcTable(
            players=len(self.players),
            rotate=self._rotate,
            button_moves=rules.button_always_moves,
            same_cards=rules.repeat_same_cards,
            repeats_allowed=repeats_allowed(rules),
            stake=self._stake,
            stacks=self._stacks or (),
        )
        objective, last = packed_objective(rules), packed_rules(rules, MAX_REPEATS)
        room = _ROOM_A_ROUND * _BATCH_ROUNDS
        while True:
            records = core.play_ofc(table, objective, last, seed, rounds, min(room, most_hands))
            if len(records) < room or room >= most_hands:
                return records if rules.rake is None else _raked(records, rules.rake)
            room *= 2

    def _round(self, seed: int, number: int) -> Iterator[list[tuple[int, ...]]]:
        """Yields each hand's records, by player. Every hand starts from the same stacks."""
        players, stacks = range(len(self.players)), self._stacks
        first = number if self._rotate else 0
        dealt, repeats = [0 for _ in players], [0 for _ in players]
        for step in count():
            own_seed = core.step_seed(seed, number, step)
            seats = [(first + seat) % len(players) for seat in players]
            hand = Hand(
                self.rules,
                len(players),
                self._stake,
                Deck(own_seed, jokers=self.rules.jokers),
                stacks=stacks and [stacks[player] for player in seats],
                fantasyland=[dealt[player] for player in seats],
                repeats=[repeats[player] for player in seats],
            )
            play_out(hand, [self.players[player] for player in seats], own_seed)
            sheet = hand.score_sheet()
            yield [_record(hand, sheet, seats.index(player)) for player in players]
            if not any(sheet.fantasyland):
                return
            for player, earned in zip(seats, sheet.fantasyland, strict=True):
                repeats[player] = repeats[player] + 1 if earned and dealt[player] else 0
                dealt[player] = earned
            if self.rules.button_always_moves:
                first += 1

    def _in_python(self, seed: int, rounds: range, most_hands: int) -> NDArray[np.object_]:
        hands = (records for number in rounds for records in self._round(seed, number))
        return np.array([*islice(hands, most_hands)], object)

    def play(self, seed: int, rounds: range, most_hands: int) -> Tally:
        play = self._in_core if self.in_core else self._in_python
        tally: Tally = {}
        for at in range(0, len(rounds), _BATCH_ROUNDS):
            if left := most_hands - hands_in(tally):
                tally = merged(tally, _tally(play(seed, rounds[at : at + _BATCH_ROUNDS], left)))
        return tally

    def summary(self, tally: Tally) -> Summary:
        outcomes, hands = by_name(_OUTCOMES, tally["outcomes"]), hands_in(tally)
        every, inside = [hands] * len(self.players), outcomes["in_fantasyland"]
        rates = {
            "foul": shares(outcomes["foul"], every),
            "fantasyland": shares(outcomes["entry"], [hands - played for played in inside]),
            "repeat": shares(outcomes["repeat"], inside),
            "royalties": shares(tally["royalties"], every),
        }
        counts = by_name(_CATEGORIES, tally["categories"])
        middles = zip(self.rules.variant.middle_hands, CATEGORY_NAMES, strict=False)
        categories = {
            **{f"top_{name}": counts[f"top_{name}"] for name in _ON_TOP},
            **{f"middle_{name}": counts[f"middle_{counted_as}"] for name, counted_as in middles},
            **{f"bottom_{name}": counts[f"bottom_{name}"] for name in CATEGORY_NAMES},
        }
        return Summary(outcomes, categories, rates)


JOB = OfcJob
