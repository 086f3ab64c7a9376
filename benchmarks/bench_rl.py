"""Steps of ``rl.vector``, with observations and masks. Choosing the actions is timed too."""

import random

import numpy as np
import pytest

from benchmarks.harness import Peer, ompeval_peer
from poker_fast import caribbean, ofc, pineapple, rl

TABLES, STEPS = 4096, 100
# Both sides wish to fold, call, raise the pot or go all-in this often, and call if they may not.
CHANCES = 0.1, 0.6, 0.25, 0.05
HOLDEM = {
    "betting": "nolimit",
    "bettingAbstraction": "fcpa",
    "numRounds": 4,
    "numSuits": 4,
    "numRanks": 13,
    "numHoleCards": 2,
    "numBoardCards": "0 3 1 1",
}
SEATS = {
    2: {"numPlayers": 2, "blind": "2 1", "firstPlayer": "2 1 1 1", "stack": "200 200"},
    6: {
        "numPlayers": 6,
        "blind": "1 2 0 0 0 0",
        "firstPlayer": "3 1 1 1",
        "stack": "200 200 200 200 200 200",
    },
}


def stepping(rules, players, wishes):
    """Plays each wish that is legal. Elsewhere it calls, or plays the first legal action."""
    env, rows = rl.vector(rules, TABLES, players, seed=1), np.arange(TABLES)

    def work():
        won = 0
        for wish in wishes:
            otherwise = np.maximum(env.mask.argmax(axis=1), 1)
            won += env.step(np.where(env.mask[rows, wish], wish, otherwise))[0]
        return won

    return work


def open_spiel_stepping(players, steps):
    """By its quickest way: no environment, one observation written in place, and dealing by us."""
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python.observation import make_observation

    game, rng = pyspiel.load_game("universal_poker", HOLDEM | SEATS[players]), random.Random(1)
    cards = 2 * players + 5
    observation, wishes = make_observation(game), rng.choices(range(4), CHANCES, k=steps)

    def work():
        state, deck = game.new_initial_state(), rng.sample(range(52), cards)
        for wish in wishes:
            while (player := state.current_player()) < 0:
                if state.is_terminal():
                    state.returns()
                    state, deck = game.new_initial_state(), rng.sample(range(52), cards)
                else:
                    state.apply_action(deck.pop())
            observation.set_from(state, player)
            state.apply_action(wish if wish in state.legal_actions() else 1)

    return Peer("OpenSpiel", work, steps)


def bench_vector_pineapple(race):
    wishes = np.random.default_rng(1).choice([0, 1, 57, 55], (STEPS, TABLES), p=CHANCES)
    ours = stepping(pineapple.Rules(), 2, wishes)
    race.against(
        "steps of rl.vector, heads-up Pineapple",
        ours,
        open_spiel_stepping(2, 15_000),
        units=wishes.size,
        bar=50,
        checksum=ours(),
    )


def bench_vector_pineapple_six_seats(race):
    """Most of these hands take a line of betting too rare for the tables to share."""
    wishes = np.random.default_rng(1).choice([0, 1, 57, 55], (STEPS, TABLES), p=CHANCES)
    ours, peer = stepping(pineapple.Rules(), 6, wishes), open_spiel_stepping(6, 15_000)
    name = "steps of rl.vector, six-handed Pineapple"
    race.against(name, ours, peer, units=wishes.size, bar=None, checksum=ours())


def bench_vector_caribbean(race):
    wishes = np.random.default_rng(1).integers(2, size=(STEPS, TABLES))
    ours = stepping(caribbean.Rules(), 1, wishes)
    name = "steps of rl.vector, Caribbean Stud"
    race.against(name, ours, ompeval_peer(), units=wishes.size, bar=None, checksum=ours())


def bench_vector_ofc(race):
    """Random placings, of the opening cards and then of four draws for each player."""
    rng, hands = np.random.default_rng(1), STEPS // 10
    openings = rng.integers(243, size=(hands, 2, TABLES))
    draws = rng.integers(243, 270, (hands, 8, TABLES))
    wishes = np.concatenate([openings, draws], axis=1).reshape(STEPS, TABLES)
    ours = stepping(ofc.Rules(), 2, wishes)
    name = "steps of rl.vector, heads-up OFC"
    race.against(name, ours, ompeval_peer(), units=wishes.size, bar=None, checksum=ours())
