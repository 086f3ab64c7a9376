"""Crazy Pineapple through ``Hand.apply``, its copies, and the replay of histories."""

import random
import warnings

import pytest

import poker_fast as pf
from benchmarks.harness import Peer
from poker_fast import histories, pineapple

RULES = pineapple.Rules(small_blind=100, big_blind=200)
HOLDEM = pineapple.Rules(small_blind=100, big_blind=200, discard=None)
STACKS = [20_000] * 6


def call_down(deck, rules=RULES):
    hand = pineapple.Hand(rules, STACKS, deck)
    while hand.player is not None:
        if hand.discarding:
            hand.apply(hand.legal_actions()[0])
        else:
            hand.apply("call" if hand.to_call else "check")
    return hand


def call_downs(hands):
    """Each from a fresh cryptographic shuffle to the payoffs."""
    return lambda: [call_down(None).payoffs() for _ in range(hands)]


def seeded_payoffs():
    return [call_down(pf.Deck(seed)).payoffs() for seed in range(100)]


def bench_pineapple_call_down(race):
    from pokerfast import FastHand

    def theirs():
        for _ in range(500):
            hand = FastHand()
            while not hand.done:
                hand.call() if "call" in hand.get_action_space() else hand.check()

    for seed in range(200):
        ours = call_down(pf.Deck(seed), HOLDEM)
        holes = [pf.format_cards(hole, "") for hole in ours.holes]
        peer = FastHand.for_cards(STACKS, holes, list(map(str, ours.board)))
        while not peer.done:
            peer.call() if "call" in peer.get_action_space() else peer.check()
        assert tuple(peer.state.payoffs) == ours.payoffs()
    race.against(
        "Crazy Pineapple, six seats calling down",
        call_downs(500),
        Peer("pokerfast.FastHand", theirs),
        units=500,
        bar=2,
        checksum=seeded_payoffs(),
    )


def call_down_holdem(deck=None):
    hand = pineapple.Hand(HOLDEM, STACKS, deck)
    while hand.player is not None:
        hand.apply("call" if hand.to_call else "check")
    return hand


OPEN_SPIEL_HOLDEM = {
    "betting": "nolimit",
    "bettingAbstraction": "fullgame",
    "numPlayers": 6,
    "numRounds": 4,
    "blind": "100 200 0 0 0 0",
    "firstPlayer": "3 1 1 1",
    "stack": " ".join(map(str, STACKS)),
    "numSuits": 4,
    "numRanks": 13,
    "numHoleCards": 2,
    "numBoardCards": "0 3 1 1",
}
CHANCE, TERMINAL, CHECK_OR_CALL = -1, -4, 1  # OpenSpiel's numbers
DECK = list(range(52))


def given_its_cards(game, cards=None):
    """OpenSpiel's fastest loop: the caller shuffles, and asks it only whose turn it is."""
    state, cards = game.new_initial_state(), cards or random.sample(DECK, 17)
    while (player := state.current_player()) != TERMINAL:
        state.apply_action(cards.pop() if player == CHANCE else CHECK_OR_CALL)
    return state.returns()


def asked_for_each_card(game):
    """Its usual loop, which serves any of its games."""
    state = game.new_initial_state()
    while not state.is_terminal():
        dealing = state.is_chance_node()
        state.apply_action(random.choice(state.chance_outcomes())[0] if dealing else CHECK_OR_CALL)
    return state.returns()


def open_spiel_holdem():
    return pytest.importorskip("pyspiel").load_game("universal_poker", OPEN_SPIEL_HOLDEM)


@pytest.mark.parametrize(
    ("peer", "play"),
    [("OpenSpiel, given its cards", given_its_cards), ("OpenSpiel, dealing", asked_for_each_card)],
    ids=["given", "dealing"],
)
def bench_pineapple_call_down_open_spiel(race, peer, play):
    game = open_spiel_holdem()
    hands = [call_down_holdem(pf.Deck(seed)) for seed in range(200)]
    for hand in hands:
        cards = [int(card) for part in (*hand.holes, hand.board) for card in part]
        assert tuple(given_its_cards(game, cards[::-1])) == hand.payoffs()
    race.against(
        "hold'em, six seats calling down",
        lambda: [call_down_holdem().payoffs() for _ in range(500)],
        Peer(peer, lambda: [play(game) for _ in range(500)]),
        units=500,
        bar=3,
        checksum=[hand.payoffs() for hand in hands],
        rounds=25,
    )


def call_down_with_views(deck=None):
    hand, seen = pineapple.Hand(HOLDEM, STACKS, deck), None
    while (seat := hand.player) is not None:
        view = hand.view(seat)
        seen = view.cards, view.board, view.pot
        hand.apply("call" if hand.to_call else "check")
    return hand.payoffs(), seen


def bench_pineapple_views_open_spiel(race):
    """The peer plays its fastest loop, and is asked for no observation."""
    game = open_spiel_holdem()
    race.against(
        "hold'em, six seats calling down, with a view for each move",
        lambda: [call_down_with_views() for _ in range(500)],
        Peer("OpenSpiel, given its cards", lambda: [given_its_cards(game) for _ in range(500)]),
        units=500,
        bar=1,
        checksum=[call_down_with_views(pf.Deck(seed)) for seed in range(100)],
        rounds=25,
    )


def bench_pineapple_branch_open_spiel(race):
    """One branch from each decision of a hand, so that short and long histories both count."""
    state, played = open_spiel_holdem().new_initial_state(), call_down_holdem(pf.Deck(1))
    hand = pineapple.Hand(HOLDEM, STACKS, pf.Deck(1))
    cards = [int(card) for part in (*played.holes, played.board) for card in part]
    states, hands = [], []
    while hand.player is not None:
        while state.current_player() == CHANCE:
            state.apply_action(cards.pop(0))
        assert state.current_player() == hand.player
        states.append(state.clone())
        hands.append((hand.copy(), "call" if hand.to_call else "check"))
        state.apply_action(CHECK_OR_CALL)
        hand.apply(hands[-1][1])
    states, hands = states * 200, hands * 200

    def ours():
        for hand, action in hands:
            hand.copy().apply(action)

    def theirs():
        for state in states:
            state.clone().apply_action(CHECK_OR_CALL)

    race.against(
        "hold'em, copy() and one action",
        ours,
        Peer("OpenSpiel's clone() and one action", theirs),
        units=len(hands),
        bar=2,
        checksum=hand.payoffs(),
        rounds=25,
    )


def bench_pineapple_call_down_pokerkit(race):
    from pokerkit import Automation, NoLimitTexasHoldem

    game = NoLimitTexasHoldem(tuple(Automation), True, 0, (100, 200), 200)

    def theirs():
        for _ in range(10):
            state = game(STACKS, 6)
            while state.status:
                state.check_or_call()

    race.against(
        "Crazy Pineapple, six seats calling down",
        call_downs(500),
        Peer("PokerKit", theirs, 10),
        units=500,
        bar=100,
        checksum=seeded_payoffs(),
    )


def bench_pineapple_copy(race):
    hand = pineapple.Hand(RULES, STACKS, pf.Deck(1))
    while hand.street < 3:
        hand.apply(hand.legal_actions()[bool(hand.to_call)])

    def ours():
        for _ in range(10_000):
            hand.copy()

    checksum = hand.copy().to_json()
    race.within("Crazy Pineapple, copy()", ours, units=10_000, seconds=10e-6, checksum=checksum)


def holdem_file(path, hands):
    """Six-seat no-limit hands as other programs write them, mostly folded, like real ones."""
    rng = random.Random(1)
    lines = []
    for label in range(1, hands + 1):
        hand = pineapple.Hand(HOLDEM, STACKS, pf.Deck(label))
        while hand.player is not None:
            roll = rng.random()
            if roll < 0.2 and hand.raise_range:
                hand.apply(f"raise {hand.raise_range[0]}")
            else:
                hand.apply("check" if not hand.to_call else "call" if roll < 0.42 else "fold")
        lines += histories.dumps(hand, label=label, dealer=True).splitlines(keepends=True)
    path.write_text("".join(line for line in lines if not line.startswith("_")))
    return path


def bench_pineapple_replay(race, tmp_path):
    from pokerkit import HandHistory

    path = holdem_file(tmp_path / "hands.phhs", 150)

    def ours():
        return [list(result.finishing_stacks) for result in histories.replay(path)]

    def theirs():
        with path.open("rb") as file, warnings.catch_warnings(action="ignore"):
            return [list(record)[-1].stacks for record in HandHistory.load_all(file)]

    assert ours() == theirs()
    peer = Peer("PokerKit", theirs)
    race.against("replay of PHH", ours, peer, units=150, bar=10, checksum=ours(), rounds=5)
