"""Pineapple OFC, as a page is told of it."""

from __future__ import annotations

import json
from functools import lru_cache
from typing import TYPE_CHECKING

from poker_fast.ofc import Action, Rules, advise
from poker_fast.ofc.boards import cards_by_row
from poker_fast.ofc.tables import PRESETS, ROWS
from poker_fast.values import Category
from poker_fast.web._fields import Field, grouped
from poker_fast.web._wire import Json, encode
from poker_fast.web.games.ofc_rows import explained_sheet, named_rows, own_position
from poker_fast.web.games.words import section

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

ABOUT = "Build three poker hands, a few cards at a time. Keep them in order, or you foul."
CLOCK, PAUSE, PRACTICE_BOTS = 60, 8, 1

_HINTED_MOVES = 3
_HIGH, _FANTASYLAND = {"middle": ["high"]}, {"fantasyland": [True]}
_REPEATS = {"repeat": ["endless", "classic"]}

FIELDS = [
    *grouped(
        "The game",
        Field(
            "royalties",
            "Royalties",
            "choice",
            "american",
            choices={name: name.capitalize() for name in PRESETS},
        ),
        Field(
            "middle",
            "The middle row",
            "choice",
            "high",
            choices={"high": "High", "deuce": "Deuce-to-seven low"},
        ),
        Field("jokers", "Jokers", "choice", 0, choices={0: "None", 1: "One", 2: "Two"}, when=_HIGH),
        Field("fantasyland", "Fantasyland", "bool", True),
        Field(
            "progressive", "Progressive: 14 to 17 cards", "bool", False, when=_HIGH | _FANTASYLAND
        ),
    ),
    *grouped(
        "More rules",
        Field("scoop_bonus", "Points for a scoop", "int", Rules.scoop_bonus),
        Field(
            "repeat",
            "Staying in Fantasyland",
            "choice",
            "endless",
            choices={
                "endless": "As often as it is earned",
                "classic": "Once at most",
                "never": "Never",
            },
            when=_FANTASYLAND,
        ),
        Field(
            "repeat_middle",
            "A full house in the middle counts",
            "bool",
            False,
            when=_HIGH | _REPEATS,
        ),
        Field(
            "repeat_needs_both",
            "Staying needs the top and a row below",
            "bool",
            False,
            when=_REPEATS,
        ),
        Field(
            "repeat_same_cards", "Staying deals as many cards again", "bool", False, when=_REPEATS
        ),
        Field(
            "early_fantasyland",
            "Fantasyland may be set at any time",
            "bool",
            False,
            when=_FANTASYLAND,
        ),
        Field(
            "button_always_moves",
            "The button moves for Fantasyland too",
            "bool",
            False,
            when=_FANTASYLAND,
        ),
        Field("rake", "Take a rake", "bool", False),
        Field("rake.percent", "Percent of each win", "text", "5", when={"rake": [True]}),
        Field("rake.cap", "Most rake from a player", "int", optional=True, when={"rake": [True]}),
        advanced=True,
    ),
]


def check_limits(rules: Rules) -> None:
    """No hand moves more than the stacks."""


def _stake(view: Json) -> int:
    return int((view.get("blinds") or view)["stake"])


def stakes(view: Json) -> str:
    rules = view["rules"]
    jokers = ("", ", 1 joker", ", 2 jokers")[rules["jokers"]]
    form = (
        ", 2-7" if rules["middle"] == "deuce" else ", progressive" if rules["progressive"] else ""
    )
    return f"{_stake(view):,} a point{form}{jokers}"


def least_stack(view: Json) -> int:
    return 1


def usual_stack(view: Json) -> int:
    return 200 * _stake(view)


@lru_cache(maxsize=64)
def _rules(text: str) -> Rules:
    return Rules.from_dict(json.loads(text))


@lru_cache(maxsize=512)
def _named_rows(rules: str, *rows: tuple[str, ...]) -> Json:
    return named_rows(_rules(rules), dict(zip(ROWS, map(list, rows), strict=True)))


def extras(view: Json, own: Json | None) -> Json:
    if not (seen := view["view"]):
        return {"hand_name": None, "rows": [], "sheet": None}
    rules = encode(seen["rules"])
    return {
        "hand_name": None,
        "rows": [_named_rows(rules, *[tuple(one[row]) for row in ROWS]) for one in seen["boards"]],
        "sheet": seen["result"] and explained_sheet(seen["result"], view["names"]),
    }


def _placing(action: Action) -> str:
    return ", ".join(
        f"{' '.join(cards)} {row}" for row, cards in cards_by_row(action).items() if cards
    )


def hint(view: Json, hand: AnyHand) -> Json:
    moves = advise(own_position(view["view"]))[:_HINTED_MOVES]
    return {
        "action": str(moves[0].action),
        "rows": cards_by_row(moves[0].action),
        "text": f"The best placing is {_placing(moves[0].action)}.",
        "lines": [
            f"{_placing(one.action)}: {one.ev:+.1f} points, {one.foul:.0%} to foul, "
            f"{one.fantasyland:.0%} for Fantasyland."
            for one in moves
        ],
    }


def _fantasyland(rules: Rules) -> list[str]:
    if not rules.fantasyland:
        return ["This table has no Fantasyland."]
    entry, cards = "Queens or better on top", "14 cards"
    if rules.middle == "deuce":
        entry, cards = (
            "Kings or better on top, or 7-5-4-3-2 in the middle,",
            "14 cards, or 15 for both,",
        )
    elif rules.progressive:
        cards = "14 cards for queens, 15 for kings, 16 for aces or 17 for three of a kind,"
    earning = (
        f"{entry} earn Fantasyland unless you foul. In the next hand you get {cards} all at once, "
        "and set 13 of them unseen."
    )
    if rules.repeat == "never":
        return [earning]
    below = "four of a kind or better at the bottom"
    below += " (or a full house or better in the middle)" * rules.repeat_middle
    return [
        earning,
        f"You stay there{', once at most,' * (rules.repeat == 'classic')} with three of a kind on "
        f"top {'and' if rules.repeat_needs_both else 'or'} {below}, and get "
        f"{'as many cards again' if rules.repeat_same_cards else '14 cards'}.",
    ]


def _royalties(rules: Rules) -> list[Json]:
    table, variant = rules.royalties, rules.variant
    middle = {
        hand: variant.middle_royalty(table, at) for at, hand in enumerate(variant.middle_hands)
    }
    words = {one.name.lower(): one.label for one in Category} | {"perfect_low": "7-5-4-3-2"}
    return [
        section(
            "pays",
            f"Royalties {place}",
            columns=["Hand", "Points"],
            rows=[
                (
                    hand
                    if hand.isupper()
                    else words.get(hand, hand.replace("_", " ")).capitalize(),
                    str(points),
                )
                for hand, points in reversed(list(pays.items()))
                if points
            ],
        )
        for place, pays in (
            ("at the bottom", table.bottom),
            ("in the middle", middle),
            ("on top", table.top),
        )
    ]


def sections(view: Json) -> list[Json]:
    rules = Rules.from_dict(view["rules"])
    live = "The bottom must be at least the middle, and the middle at least the top."
    if rules.middle == "deuce":
        live = (
            "The bottom must be at least the top, and the middle a low: ten-high or lower, with no "
            "pair, straight or flush. Aces are high, and the lower hand wins the row."
        )
    cap = "" if not rules.rake or rules.rake.cap is None else f", up to {rules.rake.cap:,}"
    return [
        section(
            "rules",
            "How to play",
            "Build a top row of three cards, and a middle and a bottom of five. Place your first "
            "five cards. Then four times you get three, place two and throw one away.",
            f"{live} Otherwise you foul: you lose every row, and earn no royalty.",
            "A joker stands for whichever card makes your best board." * bool(rules.jokers),
        ),
        section(
            "rules",
            "The score",
            f"Against each opponent a row is worth one point, and all three {rules.scoop_bonus} "
            "more. Royalties are paid whoever wins the row.",
            f"The stake is {_stake(view):,} a point. Nobody wins or loses more than their stack.",
            rules.rake and f"The house takes {rules.rake.percent}% of each player's win{cap}.",
        ),
        section("rules", "Fantasyland", *_fantasyland(rules)),
        *_royalties(rules),
    ]
