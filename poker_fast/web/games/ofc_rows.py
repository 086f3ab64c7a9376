"""OFC boards in words: the rows so far, a draft placing, and the points of a showdown."""

from __future__ import annotations

from itertools import combinations

from poker_fast.cards import ALL_NAMES, CARDS, JOKERS, RANKS
from poker_fast.errors import IllegalActionError, PokerError
from poker_fast.hands import card_names
from poker_fast.ofc import Action, Board, Rules, View
from poker_fast.ofc.boards import ROW_SIZES, check_room
from poker_fast.ofc.tables import FIVE_CARD_HANDS, ROWS
from poker_fast.ofc.variants import low_strength
from poker_fast.values import Category, HandValue, evaluate
from poker_fast.web._wire import Json, RequestError
from poker_fast.web.games.words import hand_words

_WILD = frozenset(map(str, JOKERS))
_COPIES = {Category.PAIR: 2, Category.THREE_OF_A_KIND: 3}


def _without_kickers(words: str) -> str:
    return ", ".join(part for part in words.split(", ") if "kicker" not in part)


def _best_value(cards: tuple[str, ...]) -> HandValue:
    """A joker counts as the best card for its own row, until the board is finished."""
    natural = [card for card in cards if card not in _WILD]
    others = [ALL_NAMES[card] for card in CARDS if ALL_NAMES[card] not in natural]
    return max(
        evaluate([*natural, *wild]) for wild in combinations(others, len(cards) - len(natural))
    )


def _low_row(rules: Rules, cards: tuple[str, ...]) -> tuple[str, int]:
    alone = Board(middle=cards)
    ranks = "-".join(RANKS[card.rank] for card in sorted(alone.middle, reverse=True))
    if alone.room[1]:
        return "no low" if alone.must_foul(rules=rules) else f"{ranks} draw", 0
    kind = rules.variant.middle_category(low_strength(alone.middle))
    return f"{ranks} low" if kind else "no low", rules.variant.middle_royalty(rules.royalties, kind)


def _row(rules: Rules, row: str, cards: tuple[str, ...]) -> tuple[str | None, int]:
    """Returns a row's hand, and what it would earn on a live board once it is full."""
    if not cards:
        return None, 0
    if row == "middle" and rules.middle == "deuce":
        return _low_row(rules, cards)
    value = _best_value(cards)
    if row == "top":
        hand = RANKS[value.ranks[0]] * _COPIES.get(value.category, 0)
    else:
        hand = FIVE_CARD_HANDS[value.category]
    is_full = len(cards) == ROW_SIZES[ROWS.index(row)]
    return hand_words(value), getattr(rules.royalties, row).get(hand, 0) if is_full else 0


def named_rows(rules: Rules, board: Json) -> Json:
    """Returns each row's hand and royalty. A finished board that fouls earns none."""
    if sum(map(len, board.values())) < sum(ROW_SIZES):
        read = [_row(rules, row, tuple(board[row])) for row in ROWS]
    else:
        shown = Board(**board).shown_rows(rules)
        read = [(_without_kickers(row.hand), row.royalty) for row in shown]
    return {
        row: {"hand": hand, "royalty": paid} for row, (hand, paid) in zip(ROWS, read, strict=True)
    }


def own_position(seen: Json) -> View:
    """Returns the position of a player who holds cards, from what they were sent."""
    if not seen or seen["seat"] is None or not seen["cards"]:
        raise IllegalActionError("you hold no cards to place")
    return View(
        boards=[Board(**board) for board in seen["boards"]],
        rules=Rules.from_dict(seen["rules"]),
        stacks=seen["starting_stacks"],
        **{
            key: seen[key]
            for key in ("seat", "cards", "discards", "stake", "fantasyland", "repeats")
        },
    )


def judge_draft(seen: Json, rows: Json) -> Json:
    """Returns what comes of placing these cards, which may be only some of those that are due."""
    view = own_position(seen)
    lists = all(
        isinstance(cards, list) and all(isinstance(one, str) for one in cards)
        for cards in rows.values()
    )
    if not lists or rows.keys() - ROWS:
        raise RequestError("malformed", "rows has lists of cards under top, middle and bottom")
    placed, own = [card for cards in rows.values() for card in cards], seen["boards"][seen["seat"]]
    verdict: Json = {
        "legal": False,
        "reason": None,
        "action": None,
        "discards": [],
        "must_foul": False,
    }
    try:
        if not set(placed) <= set(seen["cards"]):
            raise IllegalActionError("you can place only the cards in your hand")
        check_room(view.board, action := Action(**rows))
    except PokerError as error:
        return verdict | {"reason": str(error), "rows": named_rows(view.rules, own)}
    board = {row: own[row] + rows.get(row, []) for row in ROWS}
    left = [card for card in view.cards if card not in action.cards]
    verdict["rows"] = named_rows(view.rules, board)
    if action in view.legal_actions():
        played = {"action": str(action), "discards": card_names(left)}
        return verdict | played | {"legal": True, "must_foul": view.must_foul(action)}
    more = view.offers()[0]["count"] - len(placed)
    # In Fantasyland no card is to come but those in hand.
    out = [*CARDS, *JOKERS[: view.rules.jokers]] if view.fantasyland[seen["seat"]] else view.seen
    gone = [card for card in out if card not in left]
    return verdict | {
        "reason": f"place {more} more" if more > 0 else f"take back {-more}",
        "must_foul": more > 0 and Board(**board).must_foul(gone, view.rules),
    }


def _contest(boards: list[Json], row: str) -> str:
    """The kickers are named only where they decide."""
    hands = ["a foul" if board["fouled"] else board[row]["hand"] for board in boards]
    first, second = map(_without_kickers, hands)
    if all(board["fouled"] for board in boards):
        return "both fouled"
    return " against ".join(hands if first == second else (first, second))


def _pairing_lines(pairing: Json, boards: list[Json], names: list[str]) -> list[Json]:
    lines = [(row.capitalize(), _contest(boards, row), pairing["rows"][row]) for row in ROWS]
    if scoop := pairing["scoop"]:
        lines.append(("Scoop", f"{names[scoop < 0]} won all three rows", scoop))
    earned = " against ".join(str(board["royalties"]) for board in boards)
    lines.append(("Royalties", earned, pairing["royalties"]))
    return [{"label": label, "text": text, "points": points} for label, text, points in lines]


def explained_sheet(result: Json, names: list[str]) -> list[Json]:
    """Returns, for each pair of players, where each of their points came from."""
    sheet = []
    for pairing in result["pairings"]:
        pair, boards = ([of[seat] for seat in pairing["seats"]] for of in (names, result["boards"]))
        lines, due = _pairing_lines(pairing, boards, pair), abs(pairing["points"]) * result["stake"]
        if (paid := abs(pairing["chips"])) != due:
            text = f"a short stack cut {due:,} chips to {paid:,}"
            lines.append({"label": "Table stakes", "text": text, "points": 0})
        sheet.append(
            {"names": pair, "lines": lines, "points": pairing["points"], "chips": pairing["chips"]}
        )
    return sheet
