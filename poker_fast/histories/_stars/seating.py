"""Who was dealt in, in what order, and what each had to put up."""

from __future__ import annotations

from dataclasses import dataclass, field

from poker_fast._support.checks import short_repr
from poker_fast.errors import FileFormatError
from poker_fast.histories._stars.header import Header
from poker_fast.histories._stars.players import Player, Post
from poker_fast.histories._stars.transcript import Transcript

_BIG_BLINDS = ("big blind", "the big blind", "button blind")
_SMALL_BLINDS = ("small blind", "the small blind")


@dataclass(kw_only=True)
class Forced:
    """By player, what was posted. ``blinds`` move the action, and ``posts`` are only live."""

    big_blind: int
    antes: dict[Player, int] = field(default_factory=dict)
    dead: dict[Player, int] = field(default_factory=dict)
    blinds: dict[Player, int] = field(default_factory=dict)
    posts: dict[Player, int] = field(default_factory=dict)
    small: Player | None = None
    big: Player | None = None

    @property
    def least_bet(self) -> int:
        """Returns the big blind, or the ante of a hand that has none."""
        return self.big_blind or max(self.antes.values(), default=0)

    def not_live(self, player: Player) -> int:
        """Returns the player's ante and dead blind, which count towards no bet."""
        return self.antes.get(player, 0) + self.dead.get(player, 0)

    def live(self, player: Player) -> int:
        """Returns what counts towards the player's first bet."""
        return self.blinds.get(player) or self.posts.get(player, 0)

    def due(self, player: Player) -> int:
        """As PHH has it: a post is negative, and a big blind or straddle cut short is whole."""
        paid = self.live(player) + self.not_live(player)
        if paid >= player.stack and player in self.blinds and player is not self.small:
            whole = self.big_blind if player is self.big else 2 * self.big_blind
            return max(whole, self.live(player))
        return self.blinds.get(player) or -self.posts.get(player, 0)

    def straddle(self, player: Player, amount: int) -> None:
        """From a blind, sites state what is added, or the whole, which doubles the last blind."""
        blind = self.blinds.get(player, 0)
        all_in = amount + self.not_live(player) >= player.stack
        is_whole = all_in or amount >= 2 * max(self.blinds.values(), default=0)
        self.blinds[player] = amount if is_whole else blind + amount

    def find_unposted_big_blind(self, players: list[Player]) -> None:
        """One whose ante took the whole stack posts nothing, yet the others call a big blind."""
        if self.big is None:
            small = self.small or players[-1 if len(players) == 2 else 0]
            big = players[(players.index(small) + 1) % len(players)]
            if self.antes.get(big, 0) >= big.stack:
                self.big, self.blinds[big] = big, 0


def _is_in_full(blind: Post, posts: list[Post]) -> bool:
    """Returns whether the player had chips left after posting, so the blind is not short."""
    return sum([post.amount for post in posts if post.player is blind.player]) < blind.player.stack


def _big_blind(header: Header, posts: list[Post]) -> int:
    """The posted blinds count, since a tournament's header may be a level ahead or behind.

    A fixed-limit header gives the two bets, or at some sites the two blinds.
    """
    big = next((post for post in posts if post.kind in _BIG_BLINDS), None)
    posted = big.amount if big else 0
    if header.stakes is None or posted == header.stakes[1] or (big and _is_in_full(big, posts)):
        return posted
    low, high = header.stakes
    if header.variant == "FT":
        return max(posted, low if posted <= low else high)
    small = next((post for post in posts if post.kind in _SMALL_BLINDS), None)
    is_other_level = small and small.amount != low and _is_in_full(small, posts)
    return max(posted, 2 * small.amount if small and is_other_level else high)


def forced_bets(header: Header, transcript: Transcript) -> Forced:
    """The first small and big blinds are the table's. Later ones are paid on coming in."""
    forced = Forced(big_blind=_big_blind(header, transcript.posts))
    for player, kind, amount in transcript.posts:
        dead = 0
        if "ante" in kind or "bomb" in kind:
            forced.antes[player] = forced.antes.get(player, 0) + amount
        elif kind in _SMALL_BLINDS and not forced.small and not forced.big:
            forced.small, forced.blinds[player] = player, amount
        elif kind in _BIG_BLINDS and not forced.big:
            forced.big, forced.blinds[player] = player, amount
        elif "straddle" in kind:
            forced.straddle(player, amount)
        elif kind in _BIG_BLINDS and amount > forced.big_blind:
            forced.blinds[player] = amount
        elif kind in _SMALL_BLINDS and _is_late_small_blind(player, forced, transcript):
            forced.small, forced.blinds[player] = player, amount
        elif "small" in kind and "big" in kind:
            forced.posts[player] = min(amount, forced.big_blind)
            dead = amount - forced.posts[player]
        elif "small" in kind or "dead" in kind or "missed" in kind:
            dead = amount
        elif kind in ("", "now", "autobb") or "blind" in kind:
            forced.posts[player] = amount
        else:
            raise FileFormatError(
                f"{short_repr(player.name)} posts {short_repr(kind)}, which we do not know"
            )
        if dead:
            forced.dead[player] = forced.dead.get(player, 0) + dead
    return forced


def _by_number(transcript: Transcript) -> list[Player]:
    players = transcript.players.values()
    dealt_in = [player for player in players if player.dealt_in or player.collected]
    return sorted(dealt_in, key=lambda player: player.number)


def _is_late_small_blind(player: Player, forced: Forced, transcript: Transcript) -> bool:
    """Some converters list the blinds by seat, so the small one may follow the big one."""
    players = _by_number(transcript)
    if forced.small or forced.big is None:
        return False
    is_button = player.number == transcript.button and len(players) > 2
    return players[players.index(forced.big) - 1] is player and not is_button


def _flop_order(transcript: Transcript) -> list[Player]:
    """Returns those who act after the flop, in the order of their first turns."""
    moves = transcript.moves
    flop = next((at for at, move in enumerate(moves) if move.player is None), len(moves))
    return list(dict.fromkeys(move.player for move in moves[flop:] if move.player))


def in_order(transcript: Transcript, forced: Forced) -> list[Player]:
    """Returns those dealt in, from the button's left. It may be dead, misplaced or unnamed."""
    players, acting, button = _by_number(transcript), _flop_order(transcript), transcript.button
    if len(players) < 2:
        raise FileFormatError("fewer than two players post or act")
    for player in players:
        if not player.stack:
            raise FileFormatError(f"{short_repr(player.name)} plays, but is seated with no chips")
    after_button = button and next((one for one in players if one.number > button), players[0])
    first_blind = forced.big if len(players) == 2 else forced.small or forced.big
    orders = []
    for first in after_button, first_blind, *acting[:1]:
        if first:
            at = players.index(first)
            orders.append(players[at:] + players[:at])
            if [player for player in orders[-1] if player in acting] == acting:
                return orders[-1]
    return orders[0] if orders else players
