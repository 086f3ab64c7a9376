"""One hand of text as PHH's fields, with the result that the site's own amounts add up to."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import takewhile
from operator import add, attrgetter
from typing import Any, NamedTuple

from poker_fast._support.checks import short_repr
from poker_fast.errors import FileFormatError, PokerError
from poker_fast.histories import _pineapple
from poker_fast.histories._checking import Terms
from poker_fast.histories._currencies import set_currency
from poker_fast.histories._money import in_chips
from poker_fast.histories._notation import CANCELLED, Amount, UnfinishedError, player_label
from poker_fast.histories._splitting import Chunk
from poker_fast.histories._stars.amounts import written
from poker_fast.histories._stars.boards import cards_in
from poker_fast.histories._stars.header import Header, read_header
from poker_fast.histories._stars.leaving import with_unwritten_folds
from poker_fast.histories._stars.payouts import Awards, results
from poker_fast.histories._stars.players import Move, Player
from poker_fast.histories._stars.seating import Forced, forced_bets, in_order
from poker_fast.histories._stars.splitting import WHAT_WE_READ
from poker_fast.histories._stars.summary import Summary
from poker_fast.histories._stars.transcript import Transcript
from poker_fast.histories.amounts import GRAINS
from poker_fast.pineapple import Hand

MAX_LINE_CHARS = 1024


class Converted(NamedTuple):
    """``lines`` has the site's line for each action, or nothing."""

    fields: dict[str, Any]
    terms: Terms
    lines: list[str]


def _amounts(values: Iterable[int]) -> list[Amount]:
    return list(map(written, values))


class _Play:
    """The betting as PHH's actions, and by player the chips that the text says were bet."""

    def __init__(self, players: list[Player], forced: Forced, transcript: Transcript) -> None:
        self.labels = {player: player_label(seat) for seat, player in enumerate(players)}
        self.bets = {player: forced.live(player) for player in players}
        self.wagered = dict(self.bets)
        self.least_bet = forced.least_bet
        self.before_flop = True
        # CoinPoker leaves such a post out of the totals that its player raises to.
        self.unsaid = {one: chips for one, kind, chips in transcript.posts if kind == "autobb"}

    def action(self, move: Move) -> str:
        """Takes note of a move, and spells it."""
        player, verb, amount, line = move
        if player is None:
            self.bets, self.unsaid = dict.fromkeys(self.bets, 0), {}
            self.before_flop = False
            return f"d db {verb}"
        if verb == "folds":
            return f"{self.labels[player]} f"
        level, bet = max(self.bets.values()), self.bets[player]
        if verb == "checks" and bet < level:
            raise FileFormatError(f"{short_repr(line)} faces a bet")
        if verb == "raises to":
            total = amount + self.unsaid.get(player, 0)
        else:
            total = level + amount if verb == "raises" else bet + amount
        self.wagered[player] += total - bet
        self.bets[player] = total
        if verb in ("checks", "calls") or (verb == "allin" and total <= level):
            return f"{self.labels[player]} cc"
        if 0 < level < self.least_bet and not self.before_flop:
            self.least_bet = level  # some sites count a short opening all-in as a full bet
        return f"{self.labels[player]} cbr {written(total)}"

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


def _muck_a_last_fold(moves: list[Move]) -> None:
    """Some converters write a muck as a fold, by a player who has acted and faces no bet."""
    last = moves[-1]
    for move in reversed(moves[:-1]):
        if move.player is last.player and last.player:
            last.player.folded, last.player.mucked = False, True
            moves.pop()
        if move.player is last.player or move.verb not in ("folds", "checks", "calls"):
            return


def _is_bomb_pot(transcript: Transcript, forced: Forced) -> bool:
    """Returns whether there are only antes, and nobody acts before the flop."""
    moves = transcript.moves
    return not (forced.blinds or forced.posts) and bool(moves) and moves[0].player is None


def _bomb_pot_checks(players: list[Player], forced: Forced) -> list[Move]:
    """PHH has no bomb pot, so there all who have chips after the ante check to the flop."""
    able = [player for player in players if player.stack > forced.antes.get(player, 0)]
    return [Move(player, "checks", 0, "") for player in able] if len(able) > 1 else []


def _moves(
    transcript: Transcript, summary: Summary, players: list[Player], forced: Forced
) -> list[Move]:
    """With the moves that go unwritten, and then the cards that follow the last written street."""
    boards = transcript.boards
    if len(boards.first) == 5 and transcript.moves[-1].verb == "folds":
        _muck_a_last_fold(transcript.moves)
    moves = with_unwritten_folds(players, transcript.moves)
    if _is_bomb_pot(transcript, forced):
        moves = _bomb_pot_checks(players, forced) + moves
    streets = []
    if len(boards.first) < 5 and len([one for one in players if not one.folded]) > 1:
        streets = boards.complete(summary.board)
    if summary.runs:
        boards.state_runs(summary.runs)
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


def _stakes(
    header: Header, players: list[Player], forced: Forced, least_bet: int
) -> dict[str, Any]:
    listed = players[::-1] if len(players) == 2 else players  # as PHH has them heads-up
    fields = {
        "variant": header.variant,
        "ante_trimming_status": _antes_are_shared(players, forced),
        "antes": _amounts(map(forced.not_live, listed)),
        "blinds_or_straddles": _amounts(map(forced.due, listed)),
    }
    if header.variant != "FT":
        return fields | {"min_bet": written(least_bet)}
    least = forced.least_bet
    big_bet = header.stakes[1] if header.stakes and header.stakes[0] == least else 2 * least
    return fields | {"small_bet": written(least), "big_bet": written(big_bet)}


def _put_in(
    players: list[Player], forced: Forced, wagered: dict[Player, int], antes_are_shared: bool
) -> tuple[list[int], list[int]]:
    """Returns by seat all that was put in, and the part of it that nobody called."""
    antes = list(map(forced.not_live, players))
    bets = [wagered[player] for player in players]
    put_in = list(map(add, antes, bets))
    matched = put_in if antes_are_shared else bets
    second = sorted(matched)[-2]
    return put_in, [max(0, chips - second) for chips in matched]


def _awards(fields: dict[str, Any], money: bool, cap: Amount | None) -> Awards:
    """If the hand cannot be played, the first seat stands in: the replay then reports the fault."""
    try:
        scaled = in_chips(fields | {"winnings": []}, money, cap)
        hand = _pineapple.replay(scaled.fields).hand
    except PokerError:
        return Awards([0] * len(fields["seats"]), [[0]], GRAINS)
    assert isinstance(hand, Hand) and hand.result
    won = [chips * scaled.chip for chips in _pineapple.winnings(hand)]
    winners = [[share.seat for share in run.pots[0].high] for run in hand.result.runs if run.pots]
    return Awards(won, winners or [[0]], scaled.chip)


def _seats(players: list[Player]) -> dict[str, Any]:
    return {
        "starting_stacks": _amounts([player.stack for player in players]),
        "players": [player.name for player in players],
        "seats": [player.number for player in players],
    }


def _read(chunk: Chunk) -> tuple[Header, Transcript]:
    text = chunk.checked_text()
    first, *lines = [line[:MAX_LINE_CHARS] for line in map(str.strip, text.split("\n"))]
    if chunk.label is None:
        raise FileFormatError(
            f"line {chunk.line:,}, {short_repr(first)}, "
            "belongs to a hand whose header we cannot read"
        )
    header = read_header(first, next((line for line in lines[:6] if line.startswith("Table ")), ""))
    transcript = Transcript(lines, header)
    if transcript.summary and not transcript.players:
        raise FileFormatError(f"no seat is listed as PokerStars lists them: we read {WHAT_WE_READ}")
    if transcript.cancelled:
        return header, transcript
    unknown = transcript.not_understood
    if transcript.summary and unknown:
        if not transcript.posts or "dealt to a spot" in text:  # Ignition, Bovada
            raise FileFormatError(f"this is another site's format, and we read {WHAT_WE_READ}")
        raise FileFormatError(f"{short_repr(unknown)} may move money, and we do not understand it")
    return header, transcript


def _check_all_are_dealt_in(transcript: Transcript, players: list[Player]) -> None:
    for player in transcript.players.values():
        if (player.returned or player.side_deals or player.paid) and player not in players:
            raise FileFormatError(f"{short_repr(player.name)} is paid, but neither posts nor acts")


def convert(chunk: Chunk) -> Converted:
    """Raises for another game, and for a hand whose text is cut off or makes no sense."""
    header, transcript = _read(chunk)
    about = header.about | ({"currency_symbol": transcript.sign} if transcript.sign else {})
    set_currency(about)
    if transcript.cancelled:
        seated = _seats(list(transcript.players.values()))
        return Converted({"variant": header.variant, CANCELLED: True} | seated | about, Terms(), [])
    if transcript.summary is None:
        raise UnfinishedError("the hand is cut off before its summary")
    forced = forced_bets(header, transcript)
    players = in_order(transcript, forced)
    _check_all_are_dealt_in(transcript, players)
    if not _is_bomb_pot(transcript, forced):
        forced.find_unposted_big_blind(players)
    betting = _Play(players, forced, transcript)
    moves = _moves(transcript, transcript.summary, players, forced)
    deal = [f"d dh {label} {''.join(one.cards):?<4}" for one, label in betting.labels.items()]
    actions = [*deal, *map(betting.action, moves), *betting.showdown()]
    lines = [""] * len(deal) + [move.line for move in moves] + [""] * len(players)
    fields = _stakes(header, players, forced, betting.least_bet) | _seats(players)
    fields["actions"] = actions
    viewers = [betting.labels.get(player) for player in transcript.dealt_face_up]
    if len(viewers) == 1 and viewers[0]:
        about["_viewer"] = viewers[0]
    cap = written(header.cap) if header.cap else None
    paid, terms = results(
        transcript,
        transcript.summary,
        players,
        *_put_in(players, forced, betting.wagered, fields["ante_trimming_status"]),
        lambda: _awards(fields, bool(transcript.sign), cap),
    )
    return Converted(fields | paid | about, terms._replace(cap=cap) if cap else terms, lines)
