"""``poker-fast deal``: one hand between automatic players, told from the deal to the payoff."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

import poker_fast as pf
from poker_fast._support.checks import one_of, whole
from poker_fast.cli.output import JsonFlag, SeedOption, say, say_json

if TYPE_CHECKING:
    from poker_fast import caribbean, ofc, pineapple

_SEATS = {"caribbean": (1, 1, 1), "pineapple": (2, 6, 14), "ofc": (2, 2, 3)}  # least, usual, most
_STREETS = ("", "Flop", "Turn", "River")


def _tell_caribbean(hand: caribbean.Hand) -> Iterator[str]:
    view = hand.view(0)
    yield f"Caribbean Stud, ante {hand.ante}"
    yield f"The player holds {pf.format_cards(view.cards)}, and the dealer shows {view.upcard}."


def _tell_pineapple(hand: pineapple.Hand) -> Iterator[str]:
    rules, stacks = hand.rules, hand.starting_stacks
    yield (
        f"Crazy Pineapple, no limit, blinds {rules.small_blind} and {rules.big_blind}, "
        f"stacks of {stacks[0]}; seat {len(stacks) - 1} has the button"
    )
    for event in hand.history:
        if event.kind == "board":
            yield f"{_STREETS[event.street]}: {pf.format_cards(event.cards)}"
        elif event.kind not in ("burn", "show", "win"):  # the showdown tells the last two
            yield f"  {event}"


def _tell_ofc(hand: ofc.Hand) -> Iterator[str]:
    yield "Pineapple OFC, a chip a point; rows are top / middle / bottom"
    for event in hand.history:
        if event.action is not None:
            thrown = f", and discards {pf.format_cards(event.cards)}" if event.cards else ""
            yield f"  Seat {event.seat} places {event.action}{thrown}"


def _loosely(view: pineapple.View, seed: int | None) -> pineapple.Action | str:
    """Everybody sees the flop and two stay to the end, so there are discards and a showdown."""
    action = pf.pineapple.auto_action(view, seed)
    stays = view.street == 0 or len(view.live) == 2
    return "call" if action.kind == "fold" and stays else action


def _play(game: str, players: int, seed: int | None) -> tuple[pf.BaseHand[Any, Any], list[str]]:
    deck = pf.Deck(seed)
    hand: Any
    choose: Callable[[Any, int | None], object]
    tell: Callable[[Any], Iterator[str]]
    if game == "caribbean":
        hand = pf.caribbean.Hand(ante=10, deck=deck)
        choose, tell = pf.caribbean.auto_action, _tell_caribbean
    elif game == "pineapple":
        hand = pf.pineapple.Hand(pf.pineapple.Rules(), [200] * players, deck)
        choose, tell = _loosely, _tell_pineapple
    else:  # the quick player, for the adviser would take seconds
        hand = pf.ofc.Hand(players=players, deck=deck)
        choose, tell = lambda view, _: pf.ofc.quick_action(view), _tell_ofc
    while hand.player is not None:
        turn_seed = None if seed is None else (64 * seed + len(hand.history)) % 2**64
        hand.apply(choose(hand.view(hand.player), turn_seed))
    return hand, list(tell(hand))


def deal(
    game: Annotated[str, typer.Argument(help="caribbean, pineapple or ofc.")],
    seed: SeedOption = None,
    players: Annotated[
        int | None, typer.Option(help="2 to 14 in Pineapple (6 by default); 2 or 3 in OFC.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Deal a hand, let automatic players play it, and say who won and why."""
    import json

    game = one_of("the game", game.lower(), _SEATS, pf.PokerError)
    least, usual, most = _SEATS[game]
    players = usual if players is None else whole(f"--players in {game}", players, least, most)
    hand, story = _play(game, players, seed)
    if as_json:
        told = {"play": [line.strip() for line in story], "explanation": hand.explain()}
        saved = json.loads(hand.to_json())
        say_json({"game": game, "seed": seed, "payoffs": hand.payoffs(), **told, "hand": saved})
    else:
        say("\n".join([*story, "", hand.explain()]))


def register(app: typer.Typer) -> None:
    app.command()(deal)
