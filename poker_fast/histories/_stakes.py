"""Crazy Pineapple's and hold'em's rules and forced bets, to and from PHH's fields."""

from __future__ import annotations

from collections.abc import Container
from functools import lru_cache
from operator import add, sub
from typing import Any

from poker_fast.errors import FileFormatError
from poker_fast.histories._notation import (
    VERSION_FIELD,
    Fields,
    amount,
    amounts,
    field,
    shown,
)
from poker_fast.histories._rules import read_rules, write_rules
from poker_fast.pineapple import FixedLimit, ForcedBets, NoLimit, PotLimit, Rules
from poker_fast.pineapple.rules import check_forced
from poker_fast.pineapple.streets import FLOP

Amounts = tuple[int, ...]
BOMB_POT = "_bomb_pot"


def _phh_order(by_seat: Amounts) -> Amounts:
    """Reverses a heads-up pair, since PHH lists forced bets, unlike all else, button first."""
    return by_seat[::-1] if len(by_seat) == 2 else by_seat


def _posts_left_out(forced: ForcedBets) -> Amounts:
    """Returns each seat's live chips that PHH's blinds cannot hold without moving the action.

    Those are posts. Heads-up with equal blinds they are also the button's blind, or else PokerKit
    would have the big blind act first.
    """
    blinds = forced.blinds
    if len(blinds) == 2 and blinds[0] == blinds[1]:
        blinds = blinds[0], 0
    return tuple(map(sub, map(max, forced.blinds, forced.posts), blinds))


@lru_cache(maxsize=256)
def _standard(rules: Rules, forced: ForcedBets, forfeits: Amounts) -> dict[str, Any]:
    """Returns PHH's own fields that come nearest. Any limit's bets are legal in no limit.

    ``forfeits`` are the posts that no action puts in the pot, which are written as dead antes.
    """
    betting, fixed = rules.betting, isinstance(rules.betting, FixedLimit)
    holdem = rules.discard is None and not rules.high_low
    live = tuple(map(sub, map(max, forced.blinds, forced.posts), _posts_left_out(forced)))
    dead = tuple(map(add, forced.dead, forfeits))
    fields = {
        "variant": ("FT" if fixed else "NT") if holdem else "pineapple",
        "ante_trimming_status": not any(dead),
        "antes": [*_phh_order(tuple(map(add, forced.antes, dead)))],
        "blinds_or_straddles": [*_phh_order(live)],
    }
    if isinstance(betting, FixedLimit):
        return fields | {"small_bet": betting.small_bet, "big_bet": betting.big_bet}
    return fields | {"min_bet": betting.least_bet(FLOP, rules.big_blind)}


@lru_cache(maxsize=256)
def _forced(antes: Amounts, trimmed: bool, live: Amounts) -> ForcedBets:
    blinds = _phh_order(tuple([max(0, blind) for blind in live]))
    posts = _phh_order(tuple([max(0, -blind) for blind in live]))
    antes, none = _phh_order(antes), (0,) * len(live)
    forced = ForcedBets(blinds, antes if trimmed else none, none if trimmed else antes, posts)
    return check_forced(forced, len(live))


def write_stakes(
    rules: Rules, forced: ForcedBets, played_on: Container[int | None]
) -> dict[str, Any]:
    """Returns the fields that give these back. ``played_on`` has the seats that bet or checked."""
    posts = enumerate(_posts_left_out(forced))
    forfeits = tuple([0 if seat in played_on else post for seat, post in posts])
    fields = _standard(rules, forced, forfeits) | write_rules(rules)
    antes, live = tuple(fields["antes"]), tuple(fields["blinds_or_straddles"])
    if _forced(antes, fields["ante_trimming_status"], live) != forced:
        fields["_forced"] = forced._asdict()
    return fields


@lru_cache(maxsize=256)
def _holdem(
    variant: str, antes: Amounts, trimmed: bool, live: Amounts, bets: Amounts
) -> tuple[Rules, ForcedBets]:
    """Returns the stakes of another program's hold'em, which has no cap and allows open folds."""
    forced = _forced(antes, trimmed, live)
    big = max(0, *live[:2]) or next((blind for blind in live if blind > 0), bets[0])
    big_bets = PotLimit if variant == "PT" else NoLimit
    rules = Rules(
        small_blind=max(0, min(live[:2])),
        big_blind=big,
        betting=(
            FixedLimit(*bets, cap=None)
            if variant == "FT"
            else big_bets(min_bet=None if bets[0] == big else bets[0])
        ),
        discard=None,
        open_fold=True,
    )
    return rules, forced


def is_bomb_pot(fields: Fields, forced: ForcedBets) -> bool:
    """Returns whether our own record says that the first betting is on the flop."""
    if VERSION_FIELD not in fields or not field(fields, BOMB_POT, bool, False):
        return False
    if any(forced.blinds + forced.posts) or not any(forced.antes):
        raise FileFormatError("a bomb pot has antes, and no blinds")
    return True


@lru_cache(maxsize=256)
def _expected(rules: Rules, forced: ForcedBets, antes: Amounts, live: Amounts) -> dict[str, Any]:
    """Returns what PHH's own fields should say, given how this record chose to write its posts."""
    posts = _posts_left_out(forced)
    beyond = map(sub, _phh_order(antes), map(add, forced.antes, forced.dead))
    forfeits = tuple([post if extra else 0 for post, extra in zip(posts, beyond, strict=True)])
    fields = _standard(rules, forced, forfeits)
    if min(live) >= 0:
        return fields
    # Release 0.1 wrote those chips as negative blinds.
    pairs = zip(forced.blinds, forced.posts, strict=True)
    signed = tuple([-post if post > blind else blind for blind, post in pairs])
    if len(signed) == 2 and signed[0] == signed[1]:
        signed = signed[0], -signed[1]
    return fields | {"blinds_or_straddles": [*_phh_order(signed)]}


def read_stakes(fields: Fields, seats: int) -> tuple[Rules, ForcedBets]:
    """Returns the rules and the forced bets of a hand."""
    antes, live = amounts(fields, "antes", seats), amounts(fields, "blinds_or_straddles", seats)
    trimmed = field(fields, "ante_trimming_status", bool, False)
    if VERSION_FIELD not in fields:
        names = ("small_bet", "big_bet") if fields["variant"] == "FT" else ("min_bet",)
        bets = tuple([amount(name, field(fields, name, object)) for name in names])
        return _holdem(fields["variant"], antes, trimmed, live, bets)
    rules = read_rules(Rules, fields)
    if "_forced" in fields:
        table = field(fields, "_forced", dict)
        parts = [amounts(table, name, seats) for name in ForcedBets._fields]
        forced = check_forced(ForcedBets(*parts), seats)
    else:
        forced = _forced(antes, trimmed, live)
    for name, value in _expected(rules, forced, antes, live).items():
        if fields.get(name, value) != value and name != "ante_trimming_status":
            raise FileFormatError(
                f"{name} is {shown(fields[name])}, but the fields with _ make it {shown(value)}"
            )
    return rules, forced
