"""The actions of Crazy Pineapple and of hold'em."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from poker_fast._binding import replay as core
from poker_fast._binding.betting import Machine, Stakes
from poker_fast.cards import CARDS, Card, mask_of
from poker_fast.decks import Deck
from poker_fast.errors import CardError, FileFormatError, IllegalActionError, PokerError
from poker_fast.histories._notation import (
    VERSION_FIELD,
    Fields,
    Part,
    Played,
    Seen,
    Step,
    StepError,
    amounts,
    by_seat,
    cards_text,
    check_turn,
    cut_off,
    field,
    player_label,
    read_steps,
)
from poker_fast.histories._pineapple_cards import Cards
from poker_fast.histories._pineapple_runs import (
    ONCE,
    Runs,
    board_cards,
    further_cards,
    read_burns,
    read_runs,
    table_parts,
    write_runs,
)
from poker_fast.histories._sites import as_our_tables_deal, bet, skip_idle_check
from poker_fast.histories._sites import with_other_big_blind as with_other_big_blind
from poker_fast.histories._stakes import BOMB_POT, is_bomb_pot, read_stakes, write_stakes
from poker_fast.pineapple import ForcedBets, Hand, Rules, explanation
from poker_fast.pineapple.actions import DISCARDS
from poker_fast.pineapple.machine import packed
from poker_fast.pineapple.rules import check_stacks
from poker_fast.pineapple.streets import lay_out

_HOLDEM_VERBS = ("cc", "f", "cbr", "dh", "db", "sm")
_VERBS = (*_HOLDEM_VERBS, "sd")
_SETTINGS = ("variant", "ante_trimming_status", "min_bet", "small_bet", "big_bet")
_CODES = {"fold": "f", "check": "cc", "call": "cc", "muck": "sm"}
_PLAYING_ON = ("check", "call", "bet", "raise")
_NO_ACTIONS = ("ante", "blind", "return", "win", "showdown", "runs", "run", "rake")


def write(hand: Hand, viewer: int | None) -> dict[str, Any]:
    """Returns the fields of a finished hand."""
    actions, shows, burns, last_move = [], [], "", 0
    history = hand.history
    for event in history:
        kind, seat, cards = event.kind, event.seat, event.cards
        player = "d" if seat is None else player_label(seat)
        own = cards_text(cards, hidden=viewer not in (None, seat))
        if kind == "burn":
            burns += own
        elif kind == "board":
            actions.append(f"d db {cards_text(cards)}")
        elif kind in ("show", "muck"):
            shows.append(f"{player} sm {cards_text(cards)}".rstrip())
        elif kind not in _NO_ACTIONS:
            move = f"sd {own}" if cards else _CODES.get(kind, f"cbr {event.total}")
            actions.append(f"d dh {player} {own}" if kind == "deal" else f"{player} {move}")
            last_move = len(actions)
    actions[last_move:last_move] = shows  # all-in hands are shown before the board runs out
    played_on = {event.seat for event in history if event.kind in _PLAYING_ON}
    fields = write_stakes(hand.rules, hand.forced, played_on)
    if hand.bomb_pot:
        fields[BOMB_POT] = True
    if hand.rules.max_runs > 1:
        fields |= write_runs(hand)
    fields |= {"starting_stacks": hand.starting_stacks, "actions": actions}
    return fields | ({"_burns": burns} if burns and viewer is None else {})


def _too_soon(hand: Hand, fault: str) -> IllegalActionError:
    state = "the play is over" if hand.player is None else "{player} is to act"
    return IllegalActionError.about(f"{fault}: {state}", player=hand.player)


def _show(hand: Hand, seat: int, shown: Seen, dealt: int) -> None:
    if hand.player is not None and seat in hand.view(None).live:
        if not hand.showing or dealt != len(hand.board):
            raise _too_soon(hand, "it is not the showdown")
        check_turn(hand, seat)
        hand.apply("muck" if seat in hand.mucks else "show")
    for card in shown:
        if card is not None and card not in hand.holes[seat]:
            raise CardError(f"{card} was discarded")


def _play(hand: Hand, steps: list[Step], cards: Cards, runs: Runs) -> None:
    """Applies the record's steps to the hand.

    The engine deals the board as soon as it is due, so ``dealt`` counts the board cards that the
    record itself has reached.
    """
    dealt, to_deal = 0, len(cards.holes) * cards.size
    for at, (verb, seat, given) in enumerate(steps):
        try:
            if verb == "dh":
                to_deal -= len(given)
                continue
            if verb in ("", "absent"):
                continue
            if to_deal:
                raise FileFormatError("not all the hole cards have been dealt")
            if verb == "db":
                if dealt == len(hand.board):
                    skip_idle_check(hand, dealt)
                    runs.choose(hand)
                dealt += len(given)
                if dealt > len(hand.board) and dealt > board_cards(hand):
                    raise _too_soon(hand, "those cards are not due")
            elif verb == "sm":
                skip_idle_check(hand, dealt)
                runs.choose(hand)
                _show(hand, seat, given or (), dealt)
            else:
                if hand.player != seat:
                    skip_idle_check(hand, dealt)
                    check_turn(hand, seat)
                if dealt != len(hand.board):
                    raise FileFormatError("the board must be dealt first")
                if verb != "sd":
                    bet(hand, verb, given)
                else:
                    card = cards.discard(seat, hand.holes[seat]) if given[0] is None else given[0]
                    hand.apply(DISCARDS[card])
        except PokerError as error:
            raise StepError(at, error) from None
    if to_deal:
        raise cut_off(steps, "not all the hole cards have been dealt")
    skip_idle_check(hand, dealt)
    if hand.player is not None:
        raise cut_off(steps, "{player} is to act", hand.player)
    if dealt != board_cards(hand) and not _won_by_default(hand, steps):
        raise cut_off(steps, "the board is not all dealt")


def _won_by_default(hand: Hand, steps: list[Step]) -> bool:
    """Returns whether only one player is left, apart from those folded in their absence."""
    absent = {seat for verb, seat, _ in steps if verb == "absent"}
    return len({*hand.view(None).live} - absent) == 1


def _check_winners(
    hand: Hand, steps: list[Step], cards: Cards, hidden: list[int], paid: bool
) -> None:
    """Reports the hand as unfinished if hidden cards leave the winner of a pot unknown.

    Hidden cards lose to shown ones if the record has a result, or has their holder show them as
    unknown.
    """
    for pot in hand.result.pots if hand.result else ():
        holding = [seat for seat in pot.eligible if seat not in cards.mucked]
        unknown = [seat for seat in holding if seat in hidden]
        if len(holding) < 2 or not unknown:
            continue
        silent = [seat for seat in unknown if not cards.shown.get(seat)]
        if unknown == holding or (silent and not paid):
            missing = "{player} has neither shown nor mucked, so the winner is unknown"
            raise cut_off(steps, missing, (silent or unknown)[0])


@lru_cache(maxsize=256, typed=True)
def _packed_holdem(seats: int, *values: Any) -> Stakes | None:
    """Returns the core's stakes for another program's hold'em.

    ``values`` are the ``_SETTINGS``, then the antes and the blinds. They are passed one by one so
    that the cache tells their types apart.
    """
    forced = list(values[len(_SETTINGS) :])
    fields = {name: one for name, one in zip(_SETTINGS, values, strict=False) if one is not None}
    fields |= {"antes": forced[:seats], "blinds_or_straddles": forced[seats:]}
    return packed(*read_stakes(fields, seats))


def _packed(fields: Fields, seats: int) -> Stakes | None:
    """Returns the core's stakes for a record. Stakes that a file repeats are checked only once."""
    if VERSION_FIELD in fields:
        rules, bets = read_stakes(fields, seats)
        return packed(rules, bets, is_bomb_pot(fields, bets))
    forced = by_seat(fields, "antes", seats) + field(fields, "blinds_or_straddles", list)
    return _packed_holdem(seats, *map(fields.get, _SETTINGS), *forced)


def replay_in_core(fields: Fields) -> tuple[tuple[int, ...], Sequence[int]] | None:
    """Replays a record in C, and returns its finishing stacks and its ``winnings``.

    Returns ``None`` if the hand needs ``replay`` instead.
    """
    try:
        stacks = check_stacks(field(fields, "starting_stacks", list))
        stakes = _packed(fields, len(stacks))
        if stakes is None:
            return None
        actions, burns = field(fields, "actions", list), read_burns(fields)
        return core.replay(Machine(stakes, stacks), mask_of(burns) if burns else 0, actions)
    except (PokerError, TypeError):
        return None


def _replay_steps(
    fields: Fields, rules: Rules, forced: ForcedBets, stacks: tuple[int, ...], steps: list[Step]
) -> Played:
    cards = Cards(steps, rules, len(stacks))
    runs = read_runs(fields, rules, steps, cards)
    burns: list[Card] = []
    most = 3 if runs is ONCE else runs.burns
    cards.sightings.add("burns", burns, most, read_burns(fields, most), again=False)
    half_shown = cards.half_shown()
    filled, size = cards.sightings.with_stand_ins, cards.size
    holes = [half_shown.get(seat) or filled(hole, size) for seat, hole in enumerate(cards.holes)]
    board = filled(cards.board, 5)
    known = holes == cards.holes
    doubtful = cards.shown if known and size == cards.kept else range(len(stacks))
    hidden = [
        seat
        for seat in doubtful
        if not (seat in cards.mucked or seat in half_shown or cards.known_at_showdown(seat))
    ]
    deck = lay_out(holes, board, filled(burns[:3], 3))
    if runs is not ONCE:
        deck += tuple(further_cards(runs, cards, burns[3:], len(CARDS) - len(deck)))
        rules = replace(rules, max_runs=max(rules.max_runs, runs.offered))
    mucks = tuple(cards.mucked + hidden)
    hand = Hand.from_record(rules, stacks, deck, forced, mucks, is_bomb_pot(fields, forced))
    _play(hand, steps, cards, runs)
    if hidden:
        _check_winners(
            hand, steps, cards, hidden, "finishing_stacks" in fields or "winnings" in fields
        )
    made_up = (*hand.board[len(cards.board) :], *[hole[1] for hole in half_shown.values()])
    unknown = {card for hole in holes for card in hole}.difference(*cards.holes).union(made_up)
    for seat in cards.threw_unseen:
        if not cards.known_at_showdown(seat):
            unknown.update(holes[seat])
    return Played(hand, stacks, not unknown, made_up, frozenset(unknown))


def replay(fields: Fields) -> Played:
    """Plays a record through the engine. Another program's may need translating first."""
    stacks = check_stacks(amounts(fields, "starting_stacks"))
    rules, forced = read_stakes(fields, len(stacks))
    verbs = _HOLDEM_VERBS if rules.discard in (None, "showdown") else _VERBS
    steps = read_steps(fields, len(stacks), verbs)
    try:
        return _replay_steps(fields, rules, forced, stacks, steps)
    except StepError:
        if VERSION_FIELD in fields:
            raise
    steps = as_our_tables_deal(Hand(rules, stacks, Deck(0), forced=forced), steps)
    return _replay_steps(fields, rules, forced, stacks, steps)


def deck_parts(fields: Fields, hand: Hand) -> Iterator[Part]:
    """Yields the deck from its top, as far as the record tells it."""
    cards = Cards(read_steps(fields, hand.seat_count, _VERBS), hand.rules, hand.seat_count)
    for seat, hole in enumerate(cards.holes, 1):
        yield Part(f"p{seat}'s hole cards", cards.size, hole)
    yield from table_parts(fields, cards, hand)


def winnings(hand: Hand) -> Sequence[int]:
    """Returns the chips that each seat took from the pots."""
    won = [0] * hand.seat_count
    for pot in hand.result.pots if hand.result else ():
        for share in pot.high + pot.low:
            won[share.seat] += share.chips
    return won


def odd_chips(hand: Hand) -> list[tuple[int, int]]:
    """Returns the odd chips that each seat got, and those that others got from the same pots."""
    given, missed = [0] * hand.seat_count, [0] * hand.seat_count
    for pot in hand.result.pots if hand.result else ():
        for shares in pot.high, pot.low:
            holders = [share.seat for share in shares if share.odd_chip]
            for seat in holders:
                given[seat] += 1
            for share in shares:
                missed[share.seat] += len({*holders} - {share.seat})
    runs = hand.result.runs if hand.result else ()
    for first, *others in zip(*[run.pots for run in runs], strict=True):
        odd = first.amount - first.rake - others[0].amount if others else 0
        for share in first.high + first.low:
            given[share.seat] += odd
        for seat in {share.seat for part in others for share in part.high + part.low}:
            missed[seat] += odd
    return list(zip(given, missed, strict=True))


def explain(played: Played, names: Sequence[str], money: Callable[[int], str]) -> str:
    """Returns the hand's own explanation, with no card that was made up."""
    hand = played.hand
    assert isinstance(hand, Hand) and hand.result
    return explanation.explain(hand.result, hand.rules.high_low, names, money, played.made_up)
