"""Settles finished boards, pair by pair. It is the plain twin of the batch scorer in C."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations
from operator import sub

from poker_fast._support.checks import check_list
from poker_fast.errors import PokerError, RulesError
from poker_fast.ofc.boards import (
    MAX_PLAYERS,
    Board,
    BoardLike,
    boards_under,
    finished,
    read_board,
    read_boards,
    royalties_by_row,
    rules_of,
)
from poker_fast.ofc.rules import Rules, cards_earned, row_royalties
from poker_fast.ofc.seats import Seats, check_seats
from poker_fast.ofc.sheets import Pairing
from poker_fast.ofc.sheets import ScoreSheet as ScoreSheet  # pickles find both here too


def _row_point(mine: int, theirs: int) -> int:
    if mine == theirs:
        return 0
    return 1 if mine > theirs else -1


def settle(rules: Rules, boards: tuple[Board, ...], seats: Seats) -> ScoreSheet:
    """Returns the score sheet of finished boards. The arguments must already be checked."""
    stake, stacks, fantasyland, repeats = seats
    variant = rules.variant
    fouled, strengths, earned, dealt_next = [], [], [], []
    for board, dealt, repeated in zip(boards, fantasyland, repeats, strict=True):
        values = variant.strengths(finished(board).rows)
        live = not variant.foul(values)
        fouled.append(not live)
        strengths.append(values if live else (0, 0, 0))  # loses to any row, and ties another foul
        earned.append(row_royalties(rules, values) if live else (0, 0, 0))
        dealt_next.append(cards_earned(rules, values, dealt, repeated) if live else 0)

    pairings, points, net = [], [0] * len(boards), [0] * len(boards)
    for a, b in combinations(range(len(boards)), 2):  # the order in which table stakes are paid
        rows = tuple(map(_row_point, strengths[a], strengths[b]))
        scoop = rules.scoop_bonus * rows[0] if abs(sum(rows)) == len(rows) else 0
        collected = sum(earned[a]) - sum(earned[b])
        won = sum(rows) + scoop + collected
        paid = won * stake
        if stacks is not None:  # nobody wins or loses more in all than their starting stack
            paid = min(paid, stacks[a] - net[a], stacks[b] + net[b])
            paid = max(paid, -stacks[a] - net[a], net[b] - stacks[b])
        pairings.append(
            Pairing(
                seats=(a, b), rows=rows, scoop=scoop, royalties=collected, points=won, chips=paid
            )
        )
        for seat, sign in (a, 1), (b, -1):
            points[seat] += sign * won
            net[seat] += sign * paid
    raked: tuple[int, ...] = ()
    if rules.rake is not None:
        raked = tuple(map(rules.rake.taken_from, net))
        net = list(map(sub, net, raked))
    return ScoreSheet(
        boards=boards_under(rules, boards),
        stake=stake,
        fouled=tuple(fouled),
        row_royalties=tuple(earned),
        fantasyland=tuple(dealt_next),
        pairings=tuple(pairings),
        points=tuple(points),
        chips=tuple(net),
        raked=raked,
        rules=rules,
    )


def score_sheet(
    boards: Iterable[BoardLike],
    rules: Rules | None = None,
    *,
    stake: int = 1,
    stacks: Iterable[int] | None = None,
    fantasyland: Iterable[int] | None = None,
    repeats: Iterable[int] | None = None,
) -> ScoreSheet:
    """Settles two or three finished boards, and returns the showdown in full.

    Args:
        boards: The boards in seat order, each a ``Board`` or its text.
        rules: The rules to score by. The default is those that the boards were played under.
        stake: The chips for a point.
        stacks: Each seat's chips, if the hand is for table stakes.
        fantasyland: The number of cards that each seat was dealt in Fantasyland, or 0.
        repeats: How often each seat had already stayed in Fantasyland.

    Raises:
        CardError: A board is unfinished, or a card is invalid or repeated.
        RulesError: There are fewer than two boards, or they were played under different rules.

    Example:
        >>> from poker_fast import ofc
        >>> boards = ["QsQh2d / 9c9d9h3s4s / AcKcJc7c5c", "2c3c4d / 8s8h5d6d7d / TsThTd2h2s"]
        >>> sheet = ofc.score_sheet(boards, stake=5)
        >>> sheet.points, sheet.chips
        ((8, -8), (40, -40))
    """
    read = read_boards(check_list("boards", boards, MAX_PLAYERS, PokerError))
    rules = rules_of(read, rules)
    if len(read) < 2:
        raise RulesError(f"a score takes 2 or 3 boards, not {len(read)}")
    return settle(rules, read, check_seats(rules, len(read), stake, stacks, fantasyland, repeats))


def score(boards: Iterable[BoardLike], rules: Rules | None = None) -> tuple[int, ...]:
    """Returns the points that each of two or three finished boards wins. They sum to zero.

    The arguments and errors are those of ``score_sheet``.
    """
    return score_sheet(boards, rules).points


def royalties(board: BoardLike, rules: Rules | None = None) -> int:
    """Returns the royalties that a finished board collects from each opponent, or 0 if it fouls.

    ``rules`` defaults to the board's own. An unfinished board raises ``CardError``.
    """
    board = read_board(board)
    return sum(royalties_by_row(board, rules_of([board], rules)))
