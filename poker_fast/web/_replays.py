"""Builds the replay of a finished hand, step by step as one player saw it.

The steps have the shape of a table's pushes, so the page draws them as it draws a live table.
"""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING, Any

from poker_fast._games import GAMES
from poker_fast.ledger import Entry
from poker_fast.web import _limits as limits
from poker_fast.web._wire import Json
from poker_fast.web.games import PRESENTERS

if TYPE_CHECKING:
    from poker_fast.hands import AnyHand

_MOST_STEPS = 150  # each has a whole view, so a longer hand has several moves to a step


def _with_names(data: Any, names: tuple[str, ...]) -> Any:
    if isinstance(data, list):
        return [_with_names(item, names) for item in data]
    if not isinstance(data, dict):
        return data
    named = {key: _with_names(value, names) for key, value in data.items()}
    return named | {"name": names[data["seat"]]} if "seat" in data else named


def _table_view(entry: Entry, table: str, hand: AnyHand, seat: int | None) -> Json:
    """Returns a table's view of the hand. The ledger keeps no chairs, so it uses the seats."""
    game, seen = GAMES[entry.game], hand.view(seat).to_dict()
    seen |= {"legal_actions": [], "result": _with_names(seen["result"], entry.names)}
    players = entry.names[: len(entry.names) - game.against_house]
    stacks = seen.get("stacks") or [0] * len(players)
    flags = dict.fromkeys(("sitting_out", "away", "leaving", "bot"), False)
    view = {
        "table": table,
        "game": game.name,
        "rules": seen["rules"],
        "stake": seen.get("stake", 1),
        "chairs": len(players),
        "min_buy_in": 1,
        "max_buy_in": limits.CHIPS,
        **dict.fromkeys(("pause", "time_bank", "bot_seconds", "runout_seconds"), 0),
        **dict.fromkeys(("closed", "paused", "failed"), False),
        **dict.fromkeys(("clock", "next_deal", "deadline", "turn", "decided", "in_advance")),
        **({} if seen.get("meter") is None else {"meter": seen["meter"]}),
        "players": [
            {"name": name, "chair": at, "seat": at, "chips": stacks[at], "time_bank": 0, **flags}
            for at, name in enumerate(players)
        ],
        "commitment": entry.commitment,
        "seeds": [],
        "hand": entry.id,
        "names": list(entry.names),
        "button": seen.get("button"),
        "view": seen,
        "deciding": []
        if hand.player is None
        else [{"name": entry.names[hand.player], "deadline": None}],
    }
    presenter = PRESENTERS[game.name]
    view["extras"] = {
        "title": game.title,
        "stakes": presenter.stakes(view),
        **dict.fromkeys(("practice", "resting", "broke", "hints"), False),
        **dict.fromkeys(("tournament", "field", "sit", "add_chips")),
        **presenter.extras(view, None),
    }
    return view


def _plays(hand: AnyHand, seat: int | None, first: int, names: tuple[str, ...]) -> list[Json]:
    """Returns the steps from ``first`` on, with the cards that the seat got or threw away."""
    steps = [
        dealers if step.seat == seat is not None and step.kind in ("deal", "discard") else step
        for step, dealers in zip(hand.view(seat).history[first:], hand.history[first:], strict=True)
    ]
    return [
        {
            "type": "play",
            "name": None if one.seat is None else names[one.seat],
            **one.to_dict(),
            "text": one.describe(names),
        }
        for one in steps
    ]


def replay(entry: Entry, table: str, name: str | None) -> Json:
    """Returns the ``steps`` of a hand and its result in words, for a player or a spectator."""
    played, names = entry.hand(), entry.names
    seat, hand, moves = (
        None if name is None else names.index(name),
        played.restarted(),
        played.moves(),
    )
    text, numbers, time = played.explain(names), count(1), entry.started.timestamp()
    stride, told, steps = len(moves) // _MOST_STEPS + 1, 0, []
    for made in [*range(0, len(moves), stride), len(moves)]:
        for move in moves[len(hand.moves()) : made]:
            hand.play_move(move)
        view, events = _table_view(entry, table, hand, seat), _plays(hand, seat, told, names)
        told += len(events)
        if result := view["view"]["result"]:
            net = dict(zip(names, payoffs := hand.payoffs(), strict=True))
            events.append(
                {
                    "type": "result",
                    "hand": entry.id,
                    **result,
                    "rake": -sum(payoffs),
                    "net": net,
                    "text": text,
                }
            )
        events = [{"number": next(numbers), "time": time, **event} for event in events]
        view["number"] = events[-1]["number"] if events else 0
        steps.append({"events": events, "view": view})
    return {"text": text, "seat": seat, "steps": steps}
