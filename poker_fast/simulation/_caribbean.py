"""Caribbean Stud: a tabulated strategy in the core, or the caller's function a hand at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import add, mul
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_fast._games import CARIBBEAN
from poker_fast._support.checks import short_repr
from poker_fast.caribbean import Hand, Outcome, Rules, Strategy, View, auto_action
from poker_fast.caribbean.actions import read_action
from poker_fast.caribbean.chunks import ChunkPlayer
from poker_fast.caribbean.rules import any_ante, check_stakes
from poker_fast.caribbean.settlement import case_of
from poker_fast.caribbean.strategies import BEST
from poker_fast.errors import PokerError
from poker_fast.simulation._bankrolls import Sessions
from poker_fast.simulation._jobs import CATEGORY_NAMES, Job, Summary, decks, pieces
from poker_fast.simulation._players import Player, blame, callers_own, exited
from poker_fast.simulation._tallies import Tally, hands_in, merged, of_single_hands, standard_errors
from poker_fast.values import CATEGORY_SHIFT, evaluate

STREAM_HANDS = 1 << 20
_SESSION = 1000
_CARDS = 10

# Best play takes as long to tabulate as ten million hands take to play.
_preset = lru_cache(maxsize=16)(Strategy)


def _action(answer: object) -> str:
    if isinstance(answer, bool | np.bool_):
        return "bet" if answer else "fold"
    if not isinstance(answer, str):
        raise TypeError(
            f"a strategy must return 'bet', 'fold', True or False, not {short_repr(answer)}"
        )
    return answer


class CaribbeanJob(Job):
    """Plays Caribbean Stud. A round is one hand, or one session if there is a bankroll."""

    game = CARIBBEAN
    rules: Rules

    def __init__(
        self,
        rules: Rules,
        strategy: str | Callable[[View], str | bool] = BEST,
        ante: int | None = None,
        progressive: bool = False,
        five_plus_one: int = 0,
        meter: int | None = None,
        bankroll: int | None = None,
        session: int | None = None,
    ) -> None:
        self.rules, self._ante_given = rules, ante
        self._stakes = stakes = check_stakes(rules, ante, progressive, five_plus_one, meter)
        if isinstance(strategy, str):
            strategy = _preset(strategy, rules, stakes.ante)
        elif not callable(strategy):
            raise TypeError(
                f"a strategy is a name or a function of a view, not {short_repr(strategy)}"
            )
        self.in_core = isinstance(strategy, Strategy)
        # For a function, this only says what the codes stand for.
        table = strategy if self.in_core else _preset("always")
        self._core = core = ChunkPlayer(rules, strategy=table, **stakes._asdict())
        self.players = [
            Player(core.strategy.name, strategy, table=core.fingerprint()[:16])
            if self.in_core
            else callers_own(strategy)._replace(callers_own=strategy is not auto_action)
        ]
        self._sessions = None
        if bankroll is not None:
            needed = rules.balance_needed(
                stakes.ante, progressive=stakes.progressive, five_plus_one=stakes.five_plus_one
            )
            length = _SESSION if session is None else session
            self._sessions = Sessions(bankroll, length, needed, core.nets)
            self.round_hands = self._sessions.length
        elif session is not None:
            raise PokerError("a session needs a bankroll to start from")
        self.grain = STREAM_HANDS // self.round_hands if self.in_core else 1

    def settings(self) -> dict[str, Any]:
        sessions = self._sessions
        return self._stakes._asdict() | {
            "bankroll": sessions and sessions.start,
            "session": sessions and sessions.length,
        }

    def check_new_run(self) -> None:
        any_ante(self.rules, self._ante_given)

    def with_idle_rules(self, saved: dict[str, Any]) -> dict[str, Any]:
        # The meter stands still at the reading in `settings`, so it is never fed or reseeded.
        ours = self.rules.to_dict()["progressive"]
        if not ours or not saved["progressive"]:
            return saved
        idle = {name: ours[name] for name in ("meter", "contribution")}
        return saved | {"progressive": saved["progressive"] | idle}

    def spell(self, answer: object) -> str:
        return read_action(_action(answer)).value

    def _codes_from_function(self, seed: int, hands: range) -> Iterator[int]:
        """Yields the code of each hand, as the caller's function plays it."""
        code_of: dict[Any, int] = {case_of(code): code for code in range(len(self._core.nets))}
        (player,), (ante, progressive, side, meter) = self.players, self._stakes
        for deck in decks(seed, hands, STREAM_HANDS, _CARDS):
            hand = Hand(
                self.rules, ante, deck, progressive=progressive, five_plus_one=side, meter=meter
            )
            view = hand.view(0)
            try:
                hand.apply(_action(player.decide(view)))
            except Exception as error:
                error.add_note(blame(player, view.cards))
                raise
            except SystemExit as stop:
                raise exited(player, view.cards, stop) from stop
            (end,) = hand.settlements()
            six = evaluate(view.cards + view.dealer_cards) >> CATEGORY_SHIFT if side else 0
            yield code_of[end.outcome, end.player_value >> CATEGORY_SHIFT, six]

    def _codes(self, seed: int, stream: int, start: int, stop: int) -> NDArray[np.uint16]:
        if self.in_core:
            return self._core.codes(seed, stream, stop)[start:]
        first = stream * STREAM_HANDS
        return np.fromiter(
            self._codes_from_function(seed, range(first + start, first + stop)), np.uint16
        )

    def play(self, seed: int, rounds: range, most_hands: int) -> Tally:
        nets, length, session = self._core.nets, self.round_hands, rounds.start
        hands = range(rounds.start * length, rounds.stop * length)[:most_hands]
        counts, held = [0] * len(nets), np.empty(0, np.uint16)
        tally: Tally = {}
        for stream, start, stop in pieces(hands, STREAM_HANDS):
            if self.in_core and not self._sessions:
                more = self._core(seed, stream, stop)
                if start:
                    more = [
                        a - b for a, b in zip(more, self._core(seed, stream, start), strict=True)
                    ]
            else:
                codes = self._codes(seed, stream, start, stop)
                more = np.bincount(codes, minlength=len(nets)).tolist()
                if self._sessions:
                    held = np.concatenate((held, codes))
                    whole = len(held) // length
                    tally = merged(tally, self._sessions.follow(session, held[: whole * length]))
                    held, session = held[whole * length :], session + whole
            counts = list(map(add, counts, more))
        net = sum(map(mul, counts, nets))
        squares = sum(map(mul, counts, map(mul, nets, nets)))
        return tally | of_single_hands(len(hands), (net, -net), [squares] * 2) | {"cases": counts}

    def summary(self, tally: Tally) -> Summary:
        hands, stakes, cases = hands_in(tally), self._stakes, [*self._core.cases(tally["cases"])]
        outcomes: dict[str, tuple[int, ...]] = {
            outcome.value: (sum(case.hands for case in cases if case.outcome is outcome),)
            for outcome in Outcome
        }
        categories: dict[str, tuple[int, ...]] = {
            name: (sum(case.hands for case in cases if case.category == category),)
            for category, name in enumerate(CATEGORY_NAMES)
        }
        rates: dict[str, tuple[float, ...]] = {"bet": (1 - outcomes["fold"][0] / hands,)}
        cost = self.rules.progressive.cost if self.rules.progressive and stakes.progressive else 0
        for name, stake, nets in (
            ("house_edge", stakes.ante, [case.ante + case.bet for case in cases]),
            ("progressive_edge", cost, [case.progressive for case in cases]),
            ("five_plus_one_edge", stakes.five_plus_one, [case.five_plus_one for case in cases]),
        ):
            if stake:
                totals = [case.hands * net for case, net in zip(cases, nets, strict=True)]
                wager = of_single_hands(hands, [sum(totals)], [sum(map(mul, totals, nets))])
                rates[name] = (-sum(totals) / (hands * stake),)
                rates[f"{name}_stderr"] = (standard_errors(wager)[0] / stake,)
        bankroll = self._sessions.summary(tally) if self._sessions else None
        return Summary(outcomes, categories, rates, bankroll)


JOB = CaribbeanJob
