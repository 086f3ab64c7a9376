"""Crazy Pineapple, as a page is told of it."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations
from typing import TYPE_CHECKING, cast

from poker_fast.pineapple import Hand, Rules, View, advise, discards
from poker_fast.pineapple.advice_words import AdviceWords
from poker_fast.pineapple.streets import MAX_RUNS
from poker_fast.pineapple.structures import STRUCTURES
from poker_fast.values import Category, evaluate
from poker_fast.web._fields import Field, grouped
from poker_fast.web._wire import Json
from poker_fast.web.games.words import hand_words, section

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

ABOUT = "Hold'em with three cards in hand. See the flop, then throw one away."
CLOCK, PAUSE, PRACTICE_BOTS = 30, 4, 5

_DISCARDS = {
    "flop": "After the flop, before its betting",
    "turn": "After the flop's betting",
    "preflop": "Before the flop is dealt",
    "showdown": "Never: two of the three play",
    None: "None: two cards, as in hold'em",
}
_POT_SHARES = ("½ pot", 1, 2), ("¾ pot", 3, 4), ("Pot", 1, 1)
_FIXED, _SPREAD, _LIMITS, _BIG_BET = (
    {"betting.structure": names}
    for names in (
        ["fixed-limit"],
        ["spread-limit"],
        ["fixed-limit", "spread-limit"],
        ["pot-limit", "half-pot-limit", "no-limit"],
    )
)

FIELDS = [
    *grouped(
        "The game",
        Field("small_blind", "Small blind", "int", 1),
        Field("big_blind", "Big blind", "int", 2),
        Field(
            "betting.structure",
            "Betting",
            "choice",
            "no-limit",
            choices={name: name.capitalize() for name in reversed(STRUCTURES)},
        ),
        Field("betting.small_bet", "Small bet", "int", 2, when=_FIXED),
        Field(
            "betting.big_bet",
            "Big bet",
            "int",
            4,
            optional=True,
            when=_FIXED,
            help="On the turn and the river.",
        ),
        Field("betting.least", "Least bet", "int", 2, when=_SPREAD),
        Field("betting.most", "Most bet", "int", 10, when=_SPREAD),
        Field(
            "betting.cap",
            "Bets in a round",
            "int",
            4,
            optional=True,
            when=_LIMITS,
            help="Empty for no cap.",
        ),
        Field("betting.uncapped_heads_up", "No cap heads-up", "bool", False, when=_LIMITS),
        Field("discard", "The discard", "choice", "flop", choices=_DISCARDS),
        Field("high_low", "High-low, eight or better", "bool", False),
    ),
    *grouped(
        "More rules",
        Field("ante", "Ante", "int", 0),
        Field("big_blind_ante", "Big-blind ante", "int", 0),
        Field("straddles", "Straddles", "ints", [], help="In order, as in 4, 8."),
        Field(
            "betting.min_bet",
            "Least bet",
            "int",
            optional=True,
            when=_BIG_BET,
            help="Empty for the big blind.",
        ),
        Field(
            "showdown",
            "The showdown",
            "choice",
            "all",
            choices={"all": "All hands are shown", "in_order": "Each shows or mucks in turn"},
        ),
        Field(
            "max_runs",
            "Most runs of an all-in",
            "choice",
            1,
            choices={runs: str(runs) for runs in range(1, MAX_RUNS + 1)},
        ),
        Field("open_fold", "A player who could check may fold", "bool", False),
        Field("rake", "Take a rake", "bool", False),
        Field("rake.percent", "Percent of each pot", "text", "5", when={"rake": [True]}),
        Field("rake.cap", "Most rake in a hand", "int", optional=True, when={"rake": [True]}),
        Field("rake.no_flop_no_drop", "No flop, no drop", "bool", True, when={"rake": [True]}),
        advanced=True,
    ),
]


def check_limits(rules: Rules) -> None:
    """No hand moves more than the stacks."""


def stakes(view: Json) -> str:
    rules = view["rules"] | (view.get("blinds") or {})
    words = "{small_blind:,}/{big_blind:,} {betting[structure]}".format_map(rules)
    return words + " hold'em" * (rules["discard"] is None) + " high-low" * bool(rules["high_low"])


def least_stack(view: Json) -> int:
    return 1


def usual_stack(view: Json) -> int:
    return int(100 * view["rules"]["big_blind"])


@lru_cache(maxsize=1024)
def _best_hand(cards: tuple[str, ...], board: tuple[str, ...]) -> str:
    """At most two cards in hand play."""
    return hand_words(max(evaluate(two + board) for two in combinations(cards, 2)))


def _hand_name(seen: Json) -> str | None:
    """A hand that is run twice has no one name."""
    cards, board = seen["cards"], seen["board"]
    if not cards or seen["folded"][seen["seat"]] or len(seen["boards"]) > 1:
        return None
    return _best_hand(tuple(cards), tuple(board))


def _raises(seen: Json) -> list[Json]:
    """A share of the pot is counted after the call, and is offered only if it is legal."""
    offer = next((one for one in seen["legal_actions"] if one["kind"] == "raise"), None)
    if not offer:
        return []
    least, most, bet = offer["least"], offer["most"], seen["bets"][seen["seat"]]
    called, pot = bet + seen["to_call"], seen["pot"] + seen["to_call"]
    sizes = {least: "Min", most: "Max"} if least < most else {least: "Min"}
    for label, part, whole in _POT_SHARES:
        if least < (total := called + pot * part // whole) <= most:
            sizes[total] = label
    if most == bet + seen["stacks"][seen["seat"]]:
        sizes[most] = "All-in"
    return [{"label": sizes[to], "to": to, "action": f"raise {to}"} for to in sorted(sizes)]


def extras(view: Json, own: Json | None) -> Json:
    seen = view["view"]
    return {
        "hand_name": seen and _hand_name(seen),
        "raises": _raises(seen) if seen else [],
        "raise_word": "Raise to" if seen and any(seen["bets"]) else "Bet",
        "raise_step": max((seen or view)["rules"]["small_blind"], 1),
    }


def hint(view: Json, hand: AnyHand) -> Json:
    seen = view["view"]
    own, offers = cast(View, hand.view(seen["seat"])), seen["legal_actions"]
    if offers[0]["kind"] == "discard":
        opponents = ["random"] * (len(own.live) - 1)
        choices = discards(own.cards, own.board[:3], opponents, high_low=own.rules.high_low)
        return {
            "action": next(one["action"] for one in offers if one["card"] == str(choices[0].card)),
            "text": f"The best discard is {choices[0].card}.",
            "lines": [
                f"Throw {one.card}: {one.equity:.1%} of the pot against random hands."
                for one in choices
            ],
        }
    if own.showing:
        action = str(own.default_action())
        text = "Show: you can still win." if action == "show" else "Muck: your hand is beaten."
        return {"action": action, "text": text, "lines": []}
    if own.most_runs:
        text = "More runs make the swings smaller, and leave your average as it is."
        return {"action": offers[-1]["action"], "text": text, "lines": []}
    advice = advise(cast(Hand, hand))
    words, ranked = AdviceWords(own, advice), sorted(advice.chances.items(), key=lambda m: -m[1])
    lines = [
        f"{words.move(move).capitalize()}: {chance:.0%} of the time"
        + (f", for a value of {words.value(move)}." if advice.values else ".")
        for move, chance in ranked
        if advice.values or chance >= 0.005
    ]
    best = ranked[0][0]
    return {
        "action": str(best),
        "text": f"The expert would most often {words.move(best)}.",
        "lines": [*lines, *words.figures(), words.source()],
    }


def _bet_sizes(rules: Json) -> str:
    bets = rules["betting"]
    least = bets.get("min_bet") or rules["big_blind"]
    sizes = {
        "fixed-limit": "{small_bet:,}, and on the turn and the river {big_bet:,}",
        "spread-limit": "from {least:,} to {most:,}",
        "half-pot-limit": f"from {least:,} to half the pot",
        "pot-limit": f"from {least:,} to the pot",
        "no-limit": f"from {least:,} to your whole stack",
    }[bets["structure"]].format_map(bets)
    unless = ", except heads-up" if bets.get("uncapped_heads_up") else ""
    cap = f" A round is capped at {bets['cap']} bets{unless}." if bets.get("cap") else ""
    return f"A bet is {sizes}. A raise is at least the last one, but anyone may go all in.{cap}"


def _rake(rake: Json) -> str:
    caps = rake["cap"]
    if isinstance(caps, dict):
        cap = ", up to " + " or ".join(f"{most:,} from {at} players" for at, most in caps.items())
    else:
        cap = "" if caps is None else f", up to {caps:,} in a hand"
    unless = ", and nothing if there is no flop" if rake["no_flop_no_drop"] else ""
    return f"The house takes {rake['percent']}% of each pot{cap}{unless}."


def sections(view: Json) -> list[Json]:
    rules = view["rules"] | (view.get("blinds") or {})
    forced = ["The blinds are {small_blind:,} and {big_blind:,}.".format_map(rules)]
    forced += [f"Everyone antes {rules['ante']:,}."] * bool(rules["ante"])
    forced += [f"The big blind antes {rules['big_blind_ante']:,}."] * bool(rules["big_blind_ante"])
    forced += [f"The next player straddles for {chips:,}." for chips in rules["straddles"]]
    discard, runs = rules["discard"], rules["max_runs"]
    throws = discard not in (None, "showdown")
    split = (
        "It is split with the best low of five different ranks, eight or below, if there is one."
    )
    return [
        section(
            "rules",
            "How to play",
            f"Everyone is dealt {'three' if discard else 'two'} cards. There is betting before the "
            "flop, and after the flop, the turn and the river.",
            f"You throw one card away {_DISCARDS[discard].lower()}." if throws else None,
            "The best five cards take the pot, made from the board and at most two of your own. "
            + split * rules["high_low"],
            "At a showdown each player in turn shows or mucks." * (rules["showdown"] == "in_order"),
        ),
        section(
            "rules",
            "The betting",
            " ".join(forced),
            _bet_sizes(rules),
            "A player who is all in can win from each other player only as much as they put in "
            "themselves. The rest makes a side pot.",
            f"Players who are all in may agree to up to {runs} runs of the board." * (runs > 1),
            rules["rake"] and _rake(rules["rake"]),
        ),
        section(
            "pays",
            "The order of hands",
            columns=["Place", "Hand"],
            rows=[
                (str(at), one.label.capitalize()) for at, one in enumerate(reversed(Category), 1)
            ],
        ),
    ]
