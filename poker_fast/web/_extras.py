"""The ``extras`` that the server adds to a table's view, so that the page needs no poker rules.

They say such things as how many chips the member may sit down with, and whether they may have
hints.
"""

from __future__ import annotations

from poker_fast.web import _limits as limits
from poker_fast.web import _standings
from poker_fast.web._clients import Client
from poker_fast.web._club import Club, ServedTable
from poker_fast.web._wire import Json
from poker_fast.web.games import PRESENTERS

_AS_IN_THE_LOBBY = "title", "stakes", "practice", "resting", "tournament"


def _offer(least: int, most: int, usual: int, free: int) -> Json | None:
    most = min(most, free, limits.CHIPS)
    if most < least:
        return None
    return {"least": least, "most": most, "usual": min(max(usual, least), most)}


def seat_of(view: Json, name: str) -> Json | None:
    """Returns a member's own entry among a view's players."""
    return next((one for one in view["players"] if one["name"] == name and not one["bot"]), None)


def sitting_down(view: Json, free: int) -> Json | None:
    """Returns the chips with which a member may sit down, if they have enough."""
    usual = PRESENTERS[view["game"]].usual_stack(view)
    return _offer(view["buy_in"]["least"], view["buy_in"]["most"], usual, free)


def topping_up(view: Json, stack: int, free: int) -> Json | None:
    """Returns the chips that a seated member may add, if they may add any."""
    usual = PRESENTERS[view["game"]].usual_stack(view)
    least = max(view["min_buy_in"] - stack, 1)
    return _offer(
        least, view["max_buy_in"] - stack, usual - stack if stack < usual else usual, free
    )


def may_have_hints(club: Club, table: ServedTable, name: str) -> bool:
    """Returns whether a member sits among bots alone. In a tournament, that is the whole field."""
    if table.people != {name}:
        return False
    tournament = club.tournaments.get(table.summary["tournament"] or "")
    return not tournament or all(
        one["bot"] or at == name for at, one in tournament.entrants.items()
    )


def extras(club: Club, table: ServedTable, view: Json, client: Client) -> Json:
    """Returns what follows from this view by the rules, and from the member's free chips."""
    name = client.name
    presenter, own = PRESENTERS[view["game"]], seat_of(view, name)
    takes_chips = "buy_in" in view and not view["closed"] and not view["closing"]
    sit = add_chips = None
    if takes_chips and own:
        add_chips = topping_up(view, own["chips"], client.spendable)
    elif takes_chips and table.owner is None:
        sit = sitting_down(view, client.spendable)
    tournament = club.tournaments.get(view.get("tournament", ""))
    in_hand = own and own["seat"] is not None and view["deciding"]
    return {
        **{key: table.summary[key] for key in _AS_IN_THE_LOBBY},
        "field": tournament and _standings.field_of(tournament, name),
        "sit": sit,
        "add_chips": add_chips,
        "broke": bool(
            takes_chips and own and not in_hand and own["chips"] < presenter.least_stack(view)
        ),
        "hints": may_have_hints(club, table, name),
        **presenter.extras(view, own),
    }
