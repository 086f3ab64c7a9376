"""Caribbean Stud, as a page is told of it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from poker_fast.caribbean import FivePlusOne, Outcome, Paytable, Progressive, Rules, advise
from poker_fast.caribbean.rules import BET_IN_ANTES
from poker_fast.errors import LimitError, RulesError
from poker_fast.values import Category, evaluate
from poker_fast.web import _limits as limits
from poker_fast.web._fields import Field, grouped
from poker_fast.web._wire import Json
from poker_fast.web.games.words import hand_words, section

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

ABOUT = "Five cards each, against the dealer. See one of theirs, then bet or fold."
CLOCK, PAUSE, PRACTICE_BOTS = 30, 3, 2

_HANDS = list(reversed(Category))
_ANTES_NEEDED = 1 + BET_IN_ANTES
_CHIP_VALUES = 1, 5, 25, 100, 500, *[step * 10**n for n in range(3, 9) for step in (1, 5)]
_CHIPS_OFFERED = 5


def _pay_fields(table: str, pays: Paytable | FivePlusOne | Progressive) -> list[Field]:
    cells = {hand: getattr(pays, hand.name.lower()) for hand in _HANDS}
    is_prize = isinstance(pays, Progressive)
    return [
        Field(
            f"{table}.{hand.name.lower()}",
            hand.label.capitalize(),
            "text" if is_prize else "int",
            str(pay) if is_prize else pay,
        )
        for hand, pay in cells.items()
    ]


FIELDS = [
    *grouped(
        "The stakes",
        Field("min_ante", "Least ante", "int", Rules.min_ante),
        Field("max_ante", "Most ante", "int", Rules.max_ante),
        Field("progressive", "Progressive jackpot", "bool", True),
        Field("five_plus_one", "5+1 side bet", "bool", True),
    ),
    *grouped(
        "What the bet pays, to 1",
        *_pay_fields("paytable", Paytable()),
        Field(
            "max_payout", "The most that it wins", "int", optional=True, help="Empty for no cap."
        ),
        advanced=True,
    ),
    *grouped(
        "The jackpot, in chips or as a share such as 10%",
        Field("progressive.cost", "Cost", "int", Progressive.cost),
        Field("progressive.meter", "Where the meter starts", "int", Progressive.meter),
        Field(
            "progressive.contribution",
            "Percent of the cost that feeds it",
            "text",
            str(Progressive.contribution),
        ),
        *_pay_fields("progressive", Progressive()),
        advanced=True,
        progressive=[True],
    ),
    *grouped(
        "What the 5+1 pays, to 1",
        *_pay_fields("five_plus_one", FivePlusOne()),
        advanced=True,
        five_plus_one=[True],
    ),
]


def check_limits(rules: Rules) -> None:
    side = rules.five_plus_one
    wins = [rules.payout(hand, rules.max_ante) for hand in _HANDS]
    wins += [side.pay(hand) * rules.max_ante for hand in _HANDS] if side else []
    if max(wins) > limits.PAYOUT:
        raise LimitError(f"a bet may win at most {limits.PAYOUT:,} chips, not {max(wins):,}")


def stakes(view: Json) -> str:
    return "ante {min_ante:,} to {max_ante:,}".format_map(view["rules"])


def least_stack(view: Json) -> int:
    return int(_ANTES_NEEDED * view["rules"]["min_ante"])


def usual_stack(view: Json) -> int:
    return int(min(1000 * view["rules"]["min_ante"], 30 * view["rules"]["max_ante"]))


def _antes(rules: Json, stack: int) -> Json:
    least, jackpot = rules["min_ante"], rules["progressive"]
    smallest = max(value for value in _CHIP_VALUES if not least % value)
    values = [value for value in _CHIP_VALUES if smallest <= value <= rules["max_ante"]]
    spare = max(stack - _ANTES_NEEDED * least, 0)
    return {
        "least": least,
        "most": min(rules["max_ante"], stack // _ANTES_NEEDED),
        "chips": values[:_CHIPS_OFFERED],
        "progressive": jackpot and jackpot["cost"],
        "five_plus_one": rules["five_plus_one"] and min(rules["max_ante"], spare),
    }


def extras(view: Json, own: Json | None) -> Json:
    cards = view["view"] and view["view"]["cards"]
    return {
        "hand_name": hand_words(evaluate(cards)) if cards else None,
        "antes": own and _antes(view["rules"], own["chips"]),
    }


def check_stakes(view: Json, stack: int, ante: int, progressive: bool, five_plus_one: int) -> Json:
    """Returns whether the table would take these stakes from a stack, and if not why."""
    rules = Rules.from_dict(view["rules"])
    try:
        needs = rules.balance_needed(ante, progressive=progressive, five_plus_one=five_plus_one)
    except RulesError as error:
        return {"legal": False, "reason": str(error), "needs": 0}
    reason = f"the ante, its bet and the side bets need {needs:,} chips, and you have {stack:,}"
    return {"legal": needs <= stack, "reason": None if needs <= stack else reason, "needs": needs}


def hint(view: Json, hand: AnyHand) -> Json:
    seen = view["view"]
    ante = seen["stakes"][seen["seat"]]["ante"]
    advice = advise(seen["cards"], seen["dealer_cards"][0], Rules.from_dict(seen["rules"]), ante)
    chance = {end: count / sum(advice.outcomes.values()) for end, count in advice.outcomes.items()}
    return {
        "action": advice.action.value,
        "text": f"The best play is to {advice.action.value}.",
        "lines": [
            f"On average a bet makes {float(advice.bet_ev * ante):+,.2f} chips, "
            f"and a fold {-ante:+,}.",
            f"The dealer fails to qualify {chance[Outcome.NO_QUALIFY]:.0%} of the time, qualifies "
            f"and loses {chance[Outcome.WIN]:.0%}, and beats you {chance[Outcome.LOSE]:.0%}.",
        ],
    }


def _prize(jackpot: Progressive, hand: Category, meter: int | None) -> str:
    prize, share = jackpot.prize(hand, meter), jackpot.share(hand)
    return f"{prize:,} ({float(share) * 100:g}%)" if share else f"{prize:,}" if prize else ""


def sections(view: Json) -> list[Json]:
    rules = Rules.from_dict(view["rules"])
    jackpot, side, cap = rules.progressive, rules.five_plus_one, rules.max_payout
    pays = {
        "Your hand": [hand.label.capitalize() for hand in _HANDS],
        "Bet": [f"{rules.paytable.pay(hand):,} to 1" for hand in _HANDS],
    }
    if side:
        pays["5+1"] = [f"{side.pay(hand):,} to 1" if side.pay(hand) else "" for hand in _HANDS]
    if jackpot:
        pays["Jackpot"] = [_prize(jackpot, hand, view.get("meter")) for hand in _HANDS]
    return [
        section(
            "rules",
            "How to play",
            f"Put up an ante of {rules.min_ante:,} to {rules.max_ante:,}. You and the dealer get "
            "five cards each, and one of the dealer's is face up.",
            "Fold and lose the ante, or bet twice the ante. The dealer then turns up the rest, and "
            "qualifies with ace-king or better.",
            columns=["If the dealer", "The ante", "The bet"],
            rows=[
                ("does not qualify", "pays 1 to 1", "is returned"),
                ("qualifies and is lower", "pays 1 to 1", "pays by the table"),
                ("qualifies and ties", "is returned", "is returned"),
                ("qualifies and is higher", "is lost", "is lost"),
            ],
        ),
        section(
            "pays",
            "The pay table",
            None if cap is None else f"The bet wins at most {cap:,} chips.",
            side and "The 5+1 is paid on the best five of your cards and the dealer's open card.",
            jackpot and f"The jackpot costs {jackpot.cost:,}, and is paid on your own five cards.",
            columns=list(pays),
            rows=zip(*pays.values(), strict=True),
        ),
    ]
