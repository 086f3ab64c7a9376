"""One hand of text as PHH's fields, with the result that the site's own amounts add up to."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile
from operator import add, attrgetter, sub
from typing import Any, NamedTuple

from poker_fast._support.checks import show
from poker_fast.errors import FileFormatError, LimitError
from poker_fast.histories._checking import Terms
from poker_fast.histories._currencies import set_currency
from poker_fast.histories._money import from_grains
from poker_fast.histories._notation import CANCELLED, Amount, UnfinishedError
from poker_fast.histories._splitting import MAX_HAND_CHARS, Chunk
from poker_fast.histories._stars.boards import cards_in
from poker_fast.histories._stars.header import Header, read_header
from poker_fast.histories._stars.leaving import with_unwritten_folds
from poker_fast.histories._stars.seating import Forced, forced_bets, in_order
from poker_fast.histories._stars.splitting import WHAT_WE_READ
from poker_fast.histories._stars.transcript import Move, Player, Transcript

MAX_LINE_CHARS = 1024

_amount = lru_cache(maxsize=4096)(from_grains)


class Converted(NamedTuple):
    """``lines`` has the site's line for each action, or nothing."""

    fields: dict[str, Any]
    terms: Terms
    lines: list[str]


def _amounts(values: Iterable[int]) -> list[Amount]:
    return list(map(_amount, values))


class _Play:
    """The betting as PHH's actions, and by player the chips that the text says were bet."""

    def __init__(self, players: list[Player], forced: Forced) -> None:
        self.labels = {player: f"p{seat}" for seat, player in enumerate(players, 1)}
        self.bets = {player: forced.live(player) for player in players}
        self.wagered = dict(self.bets)

    def action(self, move: Move) -> str:
        """Takes note of a move, and spells it."""
        player, verb, amount, line = move
        if player is None:
            self.bets = dict.fromkeys(self.bets, 0)
            return f"d db {verb}"
        if verb == "folds":
            return f"{self.labels[player]} f"
        level, bet = max(self.bets.values()), self.bets[player]
        if verb == "checks" and bet < level:
            raise FileFormatError(f"{show(line)} faces a bet")
        if verb == "raises to":
            total = amount
        else:
            total = level + amount if verb == "raises" else bet + amount
        self.wagered[player] += total - bet
        self.bets[player] = total
        if verb in ("checks", "calls") or (verb == "ALLIN" and total <= level):
            return f"{self.labels[player]} cc"
        return f"{self.labels[player]} cbr {_amount(total)}"

    def showdown(self) -> list[str]:
        """One who shows a single card and is not paid has mucked. Those who are paid come last."""
        live = [player for player in self.labels if not player.folded]
        actions = []
        for player in sorted(live, key=attrgetter("paid")) if len(live) > 1 else ():
            speaks = len(player.cards) == 2 and (player.paid or not player.mucked)
            if len(player.shown) == 2 or speaks:
                actions.append(f"{self.labels[player]} sm {''.join(player.cards)}")
            elif player.shown and player.paid:
                actions.append(f"{self.labels[player]} sm {player.shown[0]}??")
            else:
                actions.append(f"{self.labels[player]} sm")
        return actions


def _moves(transcript: Transcript, players: list[Player]) -> list[Move]:
    """With the folds that go unwritten, and then the cards that follow the last written street."""
    moves, boards = with_unwritten_folds(players, transcript.moves), transcript.boards
    streets = []
    if len(boards.first) < 5 and len([one for one in players if not one.folded]) > 1:
        streets = boards.complete(transcript.final_board)
    if boards.others or boards.stated_runs:
        run_out = takewhile(lambda move: move.player is None, reversed(transcript.moves))
        to_come = cards_in("".join([move.verb for move in run_out] + streets))
        streets += boards.reruns(len(boards.first) - len(to_come))
    return moves + [Move(None, cards, 0, "") for cards in streets]


def _antes_are_shared(players: list[Player], forced: Forced) -> bool:
    """Antes that all pay count towards side pots. One paid for the table is dead money."""
    full = max(forced.antes.values(), default=0)
    even = all(forced.antes.get(player, 0) == min(full, player.stack) for player in players)
    return even and not forced.dead


def _stakes(header: Header, players: list[Player], forced: Forced) -> dict[str, Any]:
    listed = players[::-1] if len(players) == 2 else players  # as PHH has them heads-up
    fields = {
        "variant": header.variant,
        "ante_trimming_status": _antes_are_shared(players, forced),
        "antes": _amounts([forced.antes.get(one, 0) + forced.dead.get(one, 0) for one in listed]),
        "blinds_or_straddles": _amounts(map(forced.due, listed)),
    }
    least = forced.big_blind or max(forced.antes.values(), default=0)
    if header.variant != "FT":
        return fields | {"min_bet": _amount(least)}
    big_bet = header.stakes[1] if header.stakes and header.stakes[0] == least else 2 * least
    return fields | {"small_bet": _amount(least), "big_bet": _amount(big_bet)}


def _collected(players: list[Player]) -> list[int]:
    """A pot that was cashed out is named only in the summary, as some converters name all."""
    in_summary = not any(player.collected for player in players)
    return [
        (player.won_by_summary or player.collected)
        if in_summary or player.cashed_out is not None
        else player.collected
        for player in players
    ]


def _without_added(collected: list[int], added: int) -> list[int]:
    """What the site adds to a pot is no player's loss, so it is left out of the winner's gain."""
    if added and len([chips for chips in collected if chips]) > 1:
        raise FileFormatError("a pot that the site adds to is replayed only if one player takes it")
    return [chips and chips - added for chips in collected]


def _results(
    transcript: Transcript, players: list[Player], forced: Forced, wagered: dict[Player, int]
) -> tuple[dict[str, Any], bool]:
    """The fields of the result, and whether the total pot is what was bet.

    An uncalled bet may be stated, left unsaid, or counted in the pot that its owner collects.
    """
    antes = [forced.antes.get(player, 0) + forced.dead.get(player, 0) for player in players]
    bets = [wagered[player] for player in players]
    put_in = list(map(add, antes, bets))
    matched = put_in if _antes_are_shared(players, forced) else bets
    second = sorted(matched)[-2]
    uncalled = [max(0, chips - second) for chips in matched]
    returned, gross = [player.returned for player in players], sum(put_in) + transcript.added
    if not any(returned) and transcript.total_pot != gross:
        returned = uncalled
    back = list(map(add, returned, _without_added(_collected(players), transcript.added)))
    seats = zip(players, put_in, back, strict=True)
    fields: dict[str, Any] = {
        "finishing_stacks": _amounts([player.stack - paid + got for player, paid, got in seats]),
        "winnings": _amounts(map(sub, back, uncalled)),
    }
    stated = {"_total_pot": transcript.total_pot, "_rake": transcript.rake}
    fields |= {name: _amount(value) for name, value in stated.items() if value is not None}
    if transcript.added:
        fields["_added"] = _amount(transcript.added)
    if any(player.cashed_out is not None for player in players):
        fields["_cash_outs"] = _amounts([player.cashed_out or 0 for player in players])
    pot = gross - sum(returned)
    return fields, transcript.total_pot in (None, gross, pot, pot - (transcript.rake or 0))


def _seats(players: list[Player]) -> dict[str, Any]:
    return {
        "starting_stacks": _amounts([player.stack for player in players]),
        "players": [player.name for player in players],
        "seats": [player.number for player in players],
    }


def _read(chunk: Chunk) -> tuple[Header, Transcript]:
    if chunk.text is None:
        raise LimitError(f"a hand is at most {MAX_HAND_CHARS:,} characters")
    first, *lines = [
        line[:MAX_LINE_CHARS] for line in map(str.strip, chunk.text.split("\n")) if line
    ]
    header = read_header(first, next((line for line in lines[:3] if line.startswith("Table ")), ""))
    transcript = Transcript(lines, header.button)
    if transcript.summed_up and not transcript.players:
        raise FileFormatError(f"no seat is listed as PokerStars lists them: we read {WHAT_WE_READ}")
    if not transcript.summed_up and not transcript.cancelled:
        raise UnfinishedError("the hand is cut off before its summary")
    return header, transcript


def convert(chunk: Chunk) -> Converted:
    """Raises for another game, and for a hand whose text is cut off or makes no sense."""
    header, transcript = _read(chunk)
    about = header.about | ({"currency_symbol": transcript.sign} if transcript.sign else {})
    set_currency(about)
    if transcript.cancelled:
        seated = _seats(list(transcript.players.values()))
        return Converted({"variant": header.variant, CANCELLED: True} | seated | about, Terms(), [])
    forced = forced_bets(header, transcript)
    players = in_order(transcript, forced)
    forced.find_unposted_big_blind(players)
    play, moves = _Play(players, forced), _moves(transcript, players)
    deal = [f"d dh {label} {''.join(one.cards):?<4}" for one, label in play.labels.items()]
    actions = [*deal, *map(play.action, moves), *play.showdown()]
    lines = [""] * len(deal) + [move.line for move in moves] + [""] * len(players)
    fields = _stakes(header, players, forced) | _seats(players) | {"actions": actions}
    results, adds_up = _results(transcript, players, forced, play.wagered)
    terms = Terms(
        money=bool(transcript.sign),
        cap=_amount(header.cap) if header.cap else None,
        rake=transcript.rake,
        adds_up=adds_up,
        cash_outs=tuple([one.cashed_out or 0 for one in players])
        if "_cash_outs" in results
        else (),
        extras=tuple([one.collected and transcript.added for one in players]),
    )
    return Converted(fields | results | about, terms, lines)
