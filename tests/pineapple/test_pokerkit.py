"""PokerKit as a second opinion, action by action. It plays hold'em with the two kept cards."""

import random
import warnings
from collections import Counter
from itertools import pairwise

import pytest

import poker_fast as pf
from poker_fast import histories
from poker_fast.pineapple import FixedLimit, Hand, NoLimit, PotLimit, Rules
from tests.pineapple.play import SCALE, finished_hands, random_action

pokerkit = pytest.importorskip("pokerkit")
A = pokerkit.Automation
AUTOMATIC = tuple(set(A) - {A.HOLE_DEALING, A.BOARD_DEALING, A.CARD_BURNING})
BIG = 4


def random_table(rng, betting):
    """The big blind can always be paid: a short one is a departure that changes every call."""
    ante, dead = rng.choice([(0, 0), (0, 0), (1, 0), (3, 0), (0, BIG)])
    rules = Rules(
        big_blind=BIG,
        betting=betting,
        discard=rng.choice(["flop", "turn", "preflop"]),
        ante=ante,
        big_blind_ante=dead,
    )
    seats = rng.choice([2, 3, 3, 4, 4, 5, 6, 9])
    stacks = [rng.randint(1, rng.choice([12, 40, 40, 120])) for _ in range(seats)]
    stacks[seats > 2] += ante + dead + BIG
    return rules, stacks


def peer_for(rules, stacks):
    antes = {1: rules.big_blind_ante} if rules.big_blind_ante else rules.ante
    forced = AUTOMATIC, not rules.big_blind_ante, antes, (BIG // 2, BIG)
    if isinstance(rules.betting, FixedLimit):
        return pokerkit.FixedLimitTexasHoldem(*forced, BIG, 2 * BIG)(stacks, len(stacks))
    game = pokerkit.NoLimitTexasHoldem(*forced, BIG)
    if isinstance(rules.betting, PotLimit):
        game.betting_structure = pokerkit.BettingStructure.POT_LIMIT
    return game(stacks, len(stacks))


def departure(hand):
    """Why PokerKit's raises may differ in this round, if they may."""
    wagers = [e for e in hand.history if e.street == hand.street and e.kind in ("bet", "raise")]
    levels = [0 if hand.street else BIG] + [event.total for event in wagers]
    rises = [high - low for low, high in pairwise(levels)]
    if not isinstance(hand.rules.betting, FixedLimit):
        return "short opening all-in" if rises and rises[0] < BIG else None
    if any(rise < (BIG if hand.street < 2 else 2 * BIG) for rise in rises):
        return "half bet"
    return "cap" if not hand.street and len(rises) == 3 else None


def odd_chips(hand):
    """The most that a seat's winnings can move with where the odd chips go."""
    return sum(len(pot.high) - 1 for pot in hand.result.pots)


def compare(rng, rules, stacks):
    """Plays one hand on both engines, and says how it ended."""
    hand, peer = Hand(rules, stacks, pf.Deck(rng.getrandbits(64))), peer_for(rules, stacks)
    kept = [rng.sample(hole, 2) for hole in hand.holes]
    for two in kept:
        peer.deal_hole(pf.format_cards(two, ""))

    def catch_up():
        while peer.can_burn_card("??") and len(peer.board_cards) < len(hand.board):
            peer.burn_card("??")
            dealt = len(peer.board_cards)
            peer.deal_board(pf.format_cards(hand.board[dealt : max(3, dealt + 1)], ""))

    while (seat := hand.player) is not None:
        if hand.discarding:
            (card,) = set(hand.holes[seat]) - set(kept[seat])
            hand.apply(f"discard {card}")
            continue
        catch_up()
        ours = seat, hand.to_call, "fold" in hand.legal_actions(), list(hand.stacks), hand.pot
        theirs = peer.actor_index, peer.checking_or_calling_amount, peer.can_fold(), peer.stacks
        assert ours == (*theirs, peer.total_pot_amount), hand.to_json()
        least = peer.min_completion_betting_or_raising_to_amount
        raises = least and (least, peer.max_completion_betting_or_raising_to_amount)
        action = random_action(rng, hand)
        if hand.raise_range != raises:
            assert departure(hand), (hand.raise_range, raises, *map(str, hand.history))
            action = "call" if hand.to_call else "check"
        hand.apply(action)
        if action == "fold":
            peer.fold()
        elif action in ("check", "call"):
            peer.check_or_call()
        else:
            peer.complete_bet_or_raise_to(int(action.split()[1]))
    catch_up()
    assert not peer.status
    gap = max(abs(a - b) for a, b in zip(hand.stacks, peer.stacks, strict=True))
    assert gap <= odd_chips(hand), hand.to_json()
    return "odd chips" if gap else "side pots" if len(hand.result.pots) > 1 else "one pot"


@pytest.mark.filterwarnings("ignore:A card being dealt")
@pytest.mark.parametrize(
    ("betting", "hands"), [(NoLimit(), 200), (PotLimit(), 100), (FixedLimit(BIG, 2 * BIG), 100)]
)
@pytest.mark.lengthy
def test_random_hands_agree_action_by_action(betting, hands):
    rng = random.Random(betting.name)
    hands *= min(SCALE, 25)
    ends = Counter(compare(rng, *random_table(rng, betting)) for _ in range(hands))
    assert ends["side pots"] > hands // 4
    assert ends["odd chips"] < hands // 10


def has_short_wager(hand):
    """Whether a blind, an ante or a raise was cut short by a stack, where PokerKit departs."""
    stacks = list(hand.starting_stacks)
    for event in hand.history:
        if event.kind in ("ante", "blind", "bet", "raise", "call"):
            stacks[event.seat] -= event.chips
            if not stacks[event.seat] and event.kind != "call":
                return True
    return False


def test_holdem_that_we_write_loads_in_pokerkit():
    played = 0
    for hand in finished_hands(150, seed=3, discard=None, high_low=False):
        view = {"seat": 1} if played % 2 else {"dealer": True}
        record = pokerkit.HandHistory.loads(histories.dumps(hand, **view))
        assert record.finishing_stacks == list(hand.stacks)
        assert histories.loads(record.dumps()).status == "match"
        lifted = hand.rules.betting.uncapped_heads_up
        if lifted or has_short_wager(hand):
            continue
        with warnings.catch_warnings(action="ignore"):
            *_, (state, _) = record.state_actions
        gap = max(abs(a - b) for a, b in zip(hand.stacks, state.stacks, strict=True))
        assert gap <= odd_chips(hand), histories.dumps(hand, dealer=True)
        played += 1
    assert played > 20
