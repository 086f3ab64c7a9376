"""One seeded trial of each measure of ``expert`` and ``auto``. Trials are independent."""

from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random
from statistics import fmean
from time import process_time

import numpy as np
from numpy.typing import NDArray

import poker_fast as pf
from poker_fast import pineapple
from poker_fast.cards import mask_of
from poker_fast.pineapple import Action, Hand, Rules, View, auto_action
from poker_fast.pineapple.actions import CALL, CHECK
from poker_fast.pineapple.expert.player import expert_action, expert_strategy
from poker_fast.pineapple.players import Strategy, auto_strategy
from poker_fast.pineapple.reading import kept_cards
from poker_fast.pineapple.streets import PREFLOP, RIVER, TURN
from tools.pineapple_player.estimator import Effort, Estimator
from tools.pineapple_player.response import SIZES, LocalResponse, River, options
from tools.pineapple_player.states import HOLES, RULES, Hands, Player, Shipped, State

STACK = 100 * RULES.big_blind
Figures = dict[str, list[float]]
"""The observations of a trial, by name."""
Strategies = Callable[[View, NDArray[np.uint64]], Strategy]

_RIVER_HANDS = 64
# Each of these samples most where that is cheap. A response's own states cost the most.
_FOR_A_RESPONSE = {
    PREFLOP: Effort(256, 2048, (1.5, 1.5, 1.5), (0.2, 1, 1, 1), (0.02, 0.05, 0.1, 0.1)),
    TURN: Effort(256, 2048, (0.5, 2, 1.5), (0.02, 0.02, 1, 1), (0.02, 0.02, 0.05, 0.05)),
}
_FOR_THE_NETWORK = Effort(192, 192, (1, 1, 1), (0.1, 0.3, 0.5, 0.5), (0.1, 0.3, 0.5, 0.5), 4, 3)
_FOR_THE_SOLVER = Effort(1024, 1024, (1, 1.5, 0.4), [0.05] * 4, (0.05, 0.05, 0.01, 0.02), 1, 3)
_UNITS_OF_A_CHEAP_TRIAL = 20
_MOST_ODD_RAISES, _MOST_SOLVED_RAISES = 8, 5
_STRUCTURES = (
    *[pineapple.NoLimit()] * 4,
    pineapple.PotLimit(),
    pineapple.HalfPotLimit(),
    pineapple.FixedLimit(20, 40),
    pineapple.SpreadLimit(20, 100),
)


def winnings(own: Player, opponent: Player, effort: Effort, seed: int) -> Sequence[float]:
    """Returns, by street, what a player wins over both seats, in big blinds a hundred hands."""
    by_seat = [Estimator(own, opponent, seat, effort, seed).whole_hand(STACK) for seat in (0, 1)]
    return [100 * fmean(gains) for gains in zip(*by_seat, strict=True)]


def local_response(strategy: Strategies, first: int, seed: int) -> Figures:
    """Returns what a local best response wins if it chooses from the street ``first`` on."""
    opponent, effort = Shipped(strategy), _FOR_A_RESPONSE[first]
    return {"won": [sum(winnings(LocalResponse(opponent, first), opponent, effort, seed))]}


def _without_solving(view: View, holes: NDArray[np.uint64]) -> Strategy:
    return (expert_strategy if view.street < TURN else auto_strategy)(view, holes)


def charts_against_auto(seed: int) -> Figures:
    """Returns what ``expert`` would win from ``auto`` if it left the turn and river to ``auto``."""
    own, opponent, rng = Shipped(_without_solving), Shipped(auto_strategy), Random(seed)
    seeds = [rng.getrandbits(64) for _ in range(_UNITS_OF_A_CHEAP_TRIAL)]
    return {"won": [sum(winnings(own, opponent, _FOR_THE_NETWORK, one)) for one in seeds]}


def solving_against_auto(seed: int) -> Figures:
    """Returns what solving adds to ``charts_against_auto``, from runs that share their cards."""
    solving, plain = (
        sum(winnings(Shipped(strategy), Shipped(auto_strategy), _FOR_THE_SOLVER, seed))
        for strategy in (expert_strategy, _without_solving)
    )
    return {"won": [solving - plain]}


def river_of_self_play(player: Player, rng: Random) -> State:
    """Returns the start of the river's betting in the first hand that gets there."""
    while True:
        hand = Hand(RULES, [STACK, STACK], pf.Deck(rng.getrandbits(64)))
        while hand.player is not None:
            if hand.street == RIVER:
                return State.of(hand.view(None))
            hand.apply(player.action(hand.view(hand.player), rng.getrandbits(64)))


def hands_of(state: State, seat: int, player: Player, seed: int) -> Hands:
    """Returns a sample of a seat's hands on a river of self-play, evenly spaced by strength."""
    rng = np.random.default_rng(seed)
    reaches = [player.reach(state, one).astype(np.float64) for one in (seat, 1 - seat)]
    own, opponent = (rng.choice(len(HOLES), 8192, p=reach / reach.sum()) for reach in reaches)
    own = own[HOLES[own] & HOLES[opponent] == 0]
    kept = kept_cards(RULES, state.board[:3], HOLES[own])
    own = own[np.argsort(pf.evaluate_masks(kept | np.uint64(mask_of(state.board))))]
    places = (np.arange(_RIVER_HANDS) + rng.random()) * len(own) / _RIVER_HANDS
    return np.asarray(own[places.astype(np.intp)])


def exact_response(strategy: Strategies, seed: int) -> Figures:
    """Returns what an exact best response gains on a river of self-play, in percent of the pot.

    It is the mean over the two seats. The response has the player's own sizes, or ``SIZES``.
    """
    rng, player = Random(seed), Shipped(strategy)
    state, gains = river_of_self_play(player, rng), []
    for seat in 0, 1:
        river = River(state, seat, hands_of(state, seat, player, rng.getrandbits(64)), player)
        best = [river.best_response((), also=player), river.best_response(SIZES)]
        gains.append(np.mean(best - river.played_by(player), axis=1))
    own_sizes, many_sizes = (100 * np.mean(gains, axis=0) / state.view.pot).tolist()
    return {"own sizes": [own_sizes], "many sizes": [many_sizes]}


def _timed(view: View, seed: int) -> tuple[Action, float]:
    start = process_time()
    return expert_action(view, seed), process_time() - start


def _timed_in_a_new_process(view: View, seed: int) -> tuple[Action, float]:
    """Decides in a new process, which has imported the player and made no decision."""
    processes = get_context("forkserver")
    processes.set_forkserver_preload([__name__])
    with ProcessPoolExecutor(1, processes) as pool:
        return pool.submit(_timed, view, seed).result()


def time_in_a_raising_war(seed: int) -> Figures:
    """Returns the CPU seconds of a decision that needs about as many solves as any can.

    The turn and the river each have the most raises that are solved, all of odd sizes.
    """
    state = State(100 * STACK, pf.Deck(seed).deal(5), (CALL, CHECK, CHECK, CHECK))
    for street in TURN, RIVER:
        for _ in range(_MOST_SOLVED_RAISES):
            least = min(state.view.raise_range or ())
            state = state.after(Action("raise", least + 3))
        state = state.after(CALL) if street == TURN else state
    hand = state.hand()
    return {"last decision": [_timed_in_a_new_process(hand.view(hand.player), seed)[1]]}


def _odd_bet(view: View, rng: Random) -> Action:
    """Never folds, and half of the time raises by a size that is in no tree."""
    sizes = [[2 ** rng.uniform(-4, 1)]] * _MOST_ODD_RAISES
    if view.discarding:
        return view.default_action()
    actions = options(view, sizes)
    return actions[-1] if actions[-1].kind == "raise" and rng.random() < 0.5 else actions[0]


def decision_times(seed: int) -> Figures:
    """Returns the CPU seconds of the decisions of ``expert`` in one hand, at a table of any kind.

    The opponents are ``auto``, or bet odd sizes.
    """
    rng, times = Random(seed), []
    rules = Rules(
        big_blind=20,
        betting=rng.choice(_STRUCTURES),
        discard=rng.choice(["flop", "flop", "preflop", "turn", None]),
        rake=rng.choice([None, None, pineapple.Rake(percent=5, cap=60)]),
    )
    seats, is_odd = rng.choice([2, 2, 2, 3, 6]), rng.random() < 0.5
    depths: list[float] = [rng.choice([10, 20, 50, 100, 100, 250, 1000])] * seats
    if rng.random() < 0.5:
        depths = [rng.uniform(depth / 2, 2 * depth) for depth in depths]
    hand = Hand(rules, [round(20 * depth) for depth in depths], pf.Deck(rng.getrandbits(64)))
    seat = rng.randrange(seats)
    while hand.player is not None:
        view = hand.view(hand.player)
        if hand.player == seat and not view.discarding:
            action, seconds = _timed_in_a_new_process(view, rng.getrandbits(64))
            times.append((seconds, view.street >= TURN and len(view.live) == 2))
        elif is_odd and hand.player == (seat + 1) % seats:
            action = _odd_bet(view, rng)
        else:
            action = auto_action(view, rng.getrandbits(64))
        hand.apply(action)
    return {
        "all": [seconds for seconds, _ in times],
        "heads-up from the turn": [seconds for seconds, is_late in times if is_late],
    }
