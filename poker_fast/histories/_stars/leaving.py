"""Some sites write no fold for a player who leaves the table in mid-hand."""

from __future__ import annotations

from poker_fast.histories._stars.players import Move, Player

_PASSIVE = ("folds", "checks", "calls")
_ALL_IN = ("all-in", "all in", " cap")


def _is_passed_over(leaver: Player, players: list[Player], moves: list[Move], at: int) -> bool:
    """Returns whether the leaver's turn came just before the move ``at``."""
    following = moves[at].player if at < len(moves) else None
    if following is None:  # the round is over
        for move in reversed(moves[:at]):
            if move.player is leaver or move.verb not in _PASSIVE:
                return move.player is not leaver
        return True
    if at == 0:
        return False
    last = moves[at - 1].player
    start = players.index(last) + 1 if last else 0
    in_turn = players[start:] + players[:start]
    return in_turn.index(leaver) < in_turn.index(following)


def _is_all_in(player: Player, moves: list[Move]) -> bool:
    own = [move for move in moves if move.player is player]
    return any(move.verb == "allin" or move.line.lower().endswith(_ALL_IN) for move in own)


def with_unwritten_folds(players: list[Player], moves: list[Move]) -> list[Move]:
    """One who leaves, and is not heard of again, folds at the next turn."""
    written = moves
    for leaver in players:
        if leaver.left_at is None or leaver.folded or leaver.mucked or leaver.shown or leaver.paid:
            continue
        later = written[leaver.left_at :]
        if any(move.player is leaver for move in later) or _is_all_in(leaver, written):
            continue
        start = next(
            (at for at, move in enumerate(moves) if later and move is later[0]), len(moves)
        )
        for at in range(start, len(moves) + 1):
            if _is_passed_over(leaver, players, moves, at):
                moves = [*moves[:at], Move(leaver, "folds", 0, ""), *moves[at:]]
                leaver.folded = True
                break
    return moves
