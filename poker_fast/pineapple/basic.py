"""The basic player. It weighs its equity against the pot odds, from its own view alone.

The moves of ``pot_odds_action`` never change: stored checkpoints resume with it.
"""

from __future__ import annotations

from random import Random

from poker_fast._support.checks import seed_or_fresh
from poker_fast.odds import equity
from poker_fast.pineapple.actions import CALL, CHECK, DISCARDS, FOLD, RUNS, Action
from poker_fast.pineapple.discarding import discards
from poker_fast.pineapple.players import is_safe_call, own_turn
from poker_fast.pineapple.rules import MAX_SEATS
from poker_fast.pineapple.streets import RIVER
from poker_fast.pineapple.views import View

_BET_SAMPLES = 2048  # a standard error of about 1%, which also keeps its play from being fixed
_DISCARD_SAMPLES = 16_384
_CALL_RATE = 0.35  # how often a player who faces a bet is expected to stay in
_REALIZED = 0.85  # of its equity, for a hand that may yet be bet out of the pot
_BLUFF_RATE = 0.1
# How far its equity must be from a fair share towards the whole pot, for it to raise.
_EDGE_TO_OPEN, _EDGE_TO_RAISE = 0.08, 0.2
_MOST_AGGRESSION = 8  # past it, only a call: two nut hands would raise an uncapped limit for ever
_POT_PERCENTS = (50, 67, 75, 100)


def _discard(view: View, seed: int) -> Action:
    opponents = len(view.live) - 1
    flop = view.board[:3]
    best, *_ = discards(
        view.cards,
        flop,
        ["random"] * opponents,
        high_low=view.rules.high_low,
        samples=None if flop and opponents == 1 else _DISCARD_SAMPLES,
        seed=seed,
    )
    return DISCARDS[best.card]


def _expect_calls(view: View, seat: int) -> tuple[int, int]:
    """Returns how many opponents the seat expects to face if it calls, and the pot it can win."""
    committed = view.committed
    stake = committed[seat] + view.to_call
    owed = [
        min(max(stake - committed[other], 0), view.stacks[other])
        for other in view.live
        if other != seat
    ]
    undecided = [chips for chips in owed if chips]
    fewest = 1 if len(undecided) == len(owed) else 0  # it must face somebody
    callers = max(round(_CALL_RATE * len(undecided)), fewest)
    pot = view.dead + view.to_call + sum(min(chips, stake) for chips in committed)
    pot += sum(undecided) * callers // max(len(undecided), 1)
    return len(owed) - len(undecided) + callers, pot


def _aggression(view: View) -> int:
    """Returns how many more random hands to count among the opponents, because of their bets.

    A player who bets is taken to hold the best of several random hands. A bet on this street adds
    one hand, a bet on an earlier street half of one, and an overbet one more.
    """
    halves = sum(
        2 if event.street == view.street else 1
        for event in view.history
        if event.kind in ("bet", "raise") and event.seat != view.seat and event.seat in view.live
    )
    overbet = halves > 0 and 2 * view.to_call > view.pot
    return halves // 2 + 1 if overbet else halves // 2


def _equity(view: View, opponents: int, seed: int) -> float:
    rules = view.rules
    return equity(
        [view.cards, *["random"] * min(opponents, MAX_SEATS)],
        view.board,
        () if view.discarded is None else (view.discarded,),
        "holdem" if rules.discard is None else "pineapple",
        rules.discard or "flop",
        _BET_SAMPLES,
        seed,
        high_low=rules.high_low,
    ).equity[0]


def _raise(view: View, least: int, most: int, chance: float) -> Action:
    """Returns a raise of a usual size, which ``chance``, from 0 to 1, picks."""
    percent = _POT_PERCENTS[int(chance * len(_POT_PERCENTS))]
    amount = max(max(view.bets) + (view.pot + view.to_call) * percent // 100, least)
    is_nearly_all = 3 * amount > 2 * most
    return Action("raise", most if is_nearly_all else amount)


def basic_action(view: View, seed: int | None = None) -> Action:
    """Returns an easy opponent's action for the seat to act, under any rules.

    The player raises with well over its share of the pot, calls when its equity pays for the call,
    bluffs now and then, and discards the card that ``discards`` ranks first. It never folds a hand
    that cannot lose, if a call gains. It takes all the runs on offer, and mucks only a beaten hand.
    It knows nothing of an opponent but their bets in this hand.

    Args:
        view: The view of the seat to act.
        seed: The same view and seed give the same action. With no seed, the draw comes from the
            operating system.

    Raises:
        IllegalActionError: The view's seat is not the one to act.
    """
    action = pot_odds_action(view, seed)
    return CALL if action is FOLD and is_safe_call(view) else action


def pot_odds_action(view: View, seed: int | None = None) -> Action:
    """Returns ``basic_action`` without its test for a safe call, as checkpoints of 0.1 need."""
    seat = own_turn(view)
    # One seed may serve a whole game, and must not make every decision a bluff or none.
    rng = Random(f"{seed_or_fresh(seed)} {len(view.history)} {bytes(view.cards).hex()}")
    if view.discarding:
        return _discard(view, rng.getrandbits(64))
    if view.showing:
        return view.default_action()
    if view.most_runs:
        return RUNS[view.most_runs - 1]
    opponents, pot = _expect_calls(view, seat)
    aggression = _aggression(view)
    share = _equity(view, opponents + aggression, rng.getrandbits(64))
    if view.raise_range and aggression < _MOST_AGGRESSION:
        edge = (share * (opponents + 1) - 1) / opponents
        wanted = _EDGE_TO_RAISE if view.street or aggression else _EDGE_TO_OPEN
        bluff = not view.to_call and opponents <= 2 and rng.random() < _BLUFF_RATE
        if edge > wanted or bluff:
            return _raise(view, *view.raise_range, rng.random())
    if not view.to_call:
        return CHECK
    behind = [other for other in view.live if view.stacks[other] and other != seat]
    if view.street < RIVER and behind and view.to_call < view.stacks[seat]:
        share *= _REALIZED
    return CALL if share * pot >= view.to_call else FOLD
