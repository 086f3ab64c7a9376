"""Who won, and the chips that move. Every count of money in the game comes from ``winnings``."""

from __future__ import annotations

from collections.abc import Sequence
from enum import StrEnum
from math import gcd

from poker_fast._binding.caribbean import CODES
from poker_fast._support.fast_paths import FastPath
from poker_fast._support.records import Record
from poker_fast.cards import Card, CardsLike, exactly, mask_of
from poker_fast.caribbean.actions import Action
from poker_fast.caribbean.rules import (
    BET_IN_ANTES,
    Rules,
    Stakes,
    check_bool,
    check_rules,
    check_stakes,
)
from poker_fast.values import CATEGORY_SHIFT, Category, HandValue, evaluate

QUALIFYING = evaluate("As Kd 4c 3c 2c")  # the lowest ace-king

# The core only says how each hand ends, and ``winnings`` prices that.
CORE = FastPath(
    name="Caribbean Stud's core",
    rules=Rules,
    implements=("paytable", "max_payout", "progressive", "five_plus_one"),
    unaffected=("min_ante", "max_ante"),
)


class Outcome(StrEnum):
    """How a hand ends, for the player."""

    # In the order of the core's numbers.
    FOLD = "fold"
    NO_QUALIFY = "no_qualify"
    WIN = "win"
    PUSH = "push"
    LOSE = "lose"

    @property
    def label(self) -> str:
        """Returns the outcome's name as a report prints it."""
        return "dealer does not qualify" if self is Outcome.NO_QUALIFY else self.value


_OUTCOMES, _CATEGORIES = tuple(Outcome), tuple(Category)


class Settlement(Record):
    """How one player's hand ended, and their net chips on each wager.

    Attributes:
        outcome: How the hand ended.
        player_value: The value of the player's five cards.
        dealer_value: The value of the dealer's five cards.
        ante: The net on the ante.
        bet: The net on the bet, or 0 after a fold.
        progressive: The net on the progressive, after its cost.
        five_plus_one: The net on the 5+1.
    """

    outcome: Outcome
    player_value: HandValue
    dealer_value: HandValue
    ante: int
    bet: int
    progressive: int
    five_plus_one: int

    _tuple_fields = "outcome player_value dealer_value ante bet progressive five_plus_one"

    @property
    def net(self) -> int:
        """Returns the player's net chips on all the wagers together."""
        return self.ante + self.bet + self.progressive + self.five_plus_one


def winnings(
    rules: Rules, stakes: Stakes, outcome: Outcome, category: int, with_upcard: int = 0
) -> tuple[int, int, int, int]:
    """Returns net chips on the ante, the bet, the progressive and the 5+1.

    ``category`` is that of the player's five cards, and ``with_upcard`` that of the six.
    """
    ante = stakes.ante
    if outcome is Outcome.WIN:
        main = ante, rules.payout(category, ante)
    elif outcome is Outcome.LOSE:
        main = -ante, -BET_IN_ANTES * ante
    elif outcome is Outcome.PUSH:
        main = 0, 0
    else:
        main = (-ante if outcome is Outcome.FOLD else ante), 0
    progressive = five_plus_one = 0
    if stakes.progressive and rules.progressive:
        progressive = rules.progressive.prize(category, stakes.meter) - rules.progressive.cost
    if stakes.five_plus_one and rules.five_plus_one:
        five_plus_one = stakes.five_plus_one * (rules.five_plus_one.pay(with_upcard) or -1)
    return *main, progressive, five_plus_one


def side_bet_net(rules: Rules, stakes: Stakes, category: int) -> int:
    """Returns the net chips on the side bets alone, for a hand of this category."""
    return sum(winnings(rules, stakes, Outcome.PUSH, category, category))  # a push moves no other


def _settle_seat(
    rules: Rules, stakes: Stakes, player: tuple[Card, ...], dealer: tuple[Card, ...], bet: bool
) -> Settlement:
    mine, theirs = evaluate(player), evaluate(dealer)
    if not bet:
        outcome = Outcome.FOLD
    elif theirs < QUALIFYING:
        outcome = Outcome.NO_QUALIFY
    elif mine == theirs:
        outcome = Outcome.PUSH
    else:
        outcome = Outcome.WIN if mine > theirs else Outcome.LOSE
    six = evaluate((*player, dealer[0])) >> CATEGORY_SHIFT if stakes.five_plus_one else 0
    on_ante, on_bet, progressive, five_plus_one = winnings(
        rules, stakes, outcome, mine >> CATEGORY_SHIFT, six
    )
    return Settlement(
        outcome=outcome,
        player_value=mine,
        dealer_value=theirs,
        ante=on_ante,
        bet=on_bet,
        progressive=progressive,
        five_plus_one=five_plus_one,
    )


def _readings(
    rules: Rules, stakes: Sequence[Stakes], hands: Sequence[tuple[Card, ...]]
) -> dict[int, int]:
    """Returns the reading that pays each seat which wins a share of the meter.

    Shares are paid from the smallest up, equal ones in seat order, each from the meter as it
    stands. Seats that each win all of it divide it equally.
    """
    jackpot, standing = rules.progressive, stakes[0].meter
    if jackpot is None or standing is None:
        return {}
    shares = {
        seat: share
        for seat, cards in enumerate(hands)
        if stakes[seat].progressive and (share := jackpot.share(evaluate(cards).category))
    }
    win_all = [seat for seat, share in shares.items() if share == 1]
    readings = {}
    for seat in sorted(shares, key=shares.__getitem__):
        if seat in win_all:
            readings[seat] = standing // len(win_all)
        else:
            readings[seat] = standing
            standing -= jackpot.prize(evaluate(hands[seat]).category, standing)
    return readings


def showdown(
    rules: Rules,
    stakes: Sequence[Stakes],
    hands: Sequence[tuple[Card, ...]],
    dealer: tuple[Card, ...],
    decisions: Sequence[Action],
) -> tuple[Settlement, ...]:
    """Settles each seat against one dealer, whose first card is the upcard, and from one meter."""
    if len(stakes) == 1:  # nobody else is paid from the meter
        return (_settle_seat(rules, stakes[0], hands[0], dealer, decisions[0] == "bet"),)
    readings, settlements = _readings(rules, stakes, hands), []
    for seat, staked in enumerate(stakes):
        paid = staked._replace(meter=readings[seat]) if seat in readings else staked
        settlements.append(_settle_seat(rules, paid, hands[seat], dealer, decisions[seat] == "bet"))
    return tuple(settlements)


def payoffs_of(results: Sequence[Settlement]) -> tuple[int, ...]:
    """Returns each player's net chips, and the house's last."""
    nets = [result.net for result in results]
    return *nets, -sum(nets)


def settle(
    player_cards: CardsLike,
    dealer_cards: CardsLike,
    ante: int | None = None,
    bet: bool = True,
    rules: Rules | None = None,
    *,
    progressive: bool = False,
    five_plus_one: int = 0,
    meter: int | None = None,
) -> int:
    """Returns the player's net chips on a deal of your own cards, side bets included.

    Args:
        player_cards: The player's five cards.
        dealer_cards: The dealer's five cards, the upcard first.
        ante: The ante in chips. The default is the table's least.
        bet: ``True`` if the player bets, and ``False`` if they fold.
        rules: The table's rules, or ``None`` for the default ones.
        progressive: Whether the player places the progressive.
        five_plus_one: The player's stake on the 5+1.
        meter: The progressive's reading. It defaults to the meter's seed.

    Raises:
        CardError: A card is invalid or repeated, or a hand is not five cards.
        RulesError: The table does not take these stakes.

    Example:
        >>> from poker_fast import caribbean
        >>> caribbean.settle("9s 9h 9c 4s 4h", "Ad Kc 8d 3d 2d", ante=10)
        150
    """
    rules = check_rules(rules)
    stakes = check_stakes(rules, ante, progressive, five_plus_one, meter)
    player = exactly("the player's hand", player_cards, 5)
    dealer = exactly("the dealer's hand", dealer_cards, 5)
    mask_of(player, dealer)
    return _settle_seat(rules, stakes, player, dealer, check_bool("bet", bet)).net


def case_of(code: int) -> tuple[Outcome, Category, Category]:
    """Returns the outcome, the player's category and the six cards' category for a code.

    The core reports how each hand ends as one number, its code, that packs those three.
    """
    return _OUTCOMES[code % 5], _CATEGORIES[code // 5 % 10], _CATEGORIES[code // 50]


def nets_by_code(rules: Rules, stakes: Stakes) -> list[int]:
    """Returns the player's net chips for each code that the core can give at these stakes."""
    CORE.require(rules)
    codes = CODES if stakes.five_plus_one else CODES // len(Category)
    return [sum(winnings(rules, stakes, *case_of(code))) for code in range(codes)]


def gains_by_code(rules: Rules, ante: int) -> list[int]:
    """Returns what a bet gains over a fold, for each code.

    Each category's gains are divided by their greatest common divisor. That changes no decision,
    and makes them fit 64 bits at any pay and ante.
    """
    gains = [net + ante for net in nets_by_code(rules, Stakes(ante))]
    rows = (gains[at : at + len(Outcome)] for at in range(0, len(gains), len(Outcome)))
    return [gain // gcd(*row) for row in rows for gain in row]
