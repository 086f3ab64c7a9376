"""Crazy Pineapple's automatic player: one decision, and whole tables."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from poker_fast._binding.betting import ACTIONS, STRUCTURES, TIMINGS, RakeTerms, Stakes, rake_fields
from poker_fast._binding.core import backend, ffi, lib
from poker_fast._binding.discard import policy
from poker_fast._binding.weights import pineapple_model

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Masks: TypeAlias = NDArray[np.uint64]

MOVES: int = lib.PF_PLAYER_MOVES
FOLD, CHECK_OR_CALL, FIRST_RAISE = range(3)
NET, OUTCOME, HIGH, LOW, LUCK = range(5)  # the fields of a pf_player_record; the last is a float

_PUBLIC_STATE, _HISTORY = ffi.typeof("pf_public_state *"), ffi.typeof("pf_action_history *")
_CHIPS = ffi.typeof("uint64_t[]")
_HOLE, _CHANCES = ffi.typeof("pf_hole *"), ffi.typeof("float[]")
_SEATS: int = lib.PF_PA_MOST_SEATS


def _holes(held: Masks, thrown: Masks | None) -> Any:
    import numpy as np

    thrown = np.zeros_like(held) if thrown is None else thrown
    return ffi.from_buffer("pf_hole[]", np.stack([held, thrown], axis=1).astype(np.uint64))


def keep(held: Masks, flop: Sequence[int], discard: str | None, high_low: bool) -> Masks:
    """Returns the cards of each mask that will play, once the policy has made any discard."""
    import numpy as np

    backend()
    held = np.ascontiguousarray(held, np.uint64)
    kept = np.empty_like(held)
    given, found = ffi.from_buffer(_CHIPS, held), ffi.from_buffer(_CHIPS, kept)
    if len(flop) != 3 or not lib.pf_player_keep(
        policy(high_low), TIMINGS[discard], bytes(flop), given, held.size, found
    ):
        raise TypeError("the core needs a whole flop, and two or three cards to a hand")
    return kept


class PublicState:
    """What a spectator sees while a seat is to bet. csrc/api/player.h describes the arguments.

    Each of the ``actions`` is a seat, a street, a kind of action, its chips and the pot before it.
    """

    def __init__(
        self,
        *,
        actions: Iterable[tuple[int, int, str, int, int]],
        stacks: Sequence[int],
        bets: Sequence[int],
        collected: Sequence[int],
        board: Sequence[int],
        rake: RakeTerms | None,
        structure: str,
        discard: str | None,
        high_low: bool,
        **fields: Any,
    ) -> None:
        backend()
        self._parts = parts = {
            "history": ffi.new(_HISTORY),
            "stacks": ffi.new(f"uint64_t[{_SEATS}]", stacks),
            "bets": ffi.new(f"uint64_t[{_SEATS}]", bets),
            "collected": ffi.new(f"uint64_t[{_SEATS}]", collected),
            "board": ffi.new("uint8_t[5]", board),
            "policy": policy(high_low),
        }
        history = parts["history"]
        for seat, street, kind, chips, pot in actions:
            if not lib.pf_action_history_add(history, seat, street, ACTIONS[kind], chips, pot):
                raise TypeError("the core refused a step of the history")
        game = {"structure": STRUCTURES[structure], "discard": TIMINGS[discard]}
        table = {"high_low": high_low, "seats": len(stacks), "rake": rake_fields(rake)}
        self._state = ffi.new(_PUBLIC_STATE, parts | game | table | fields)

    def _run_network(self, holes: Any, count: int, chances: Any) -> list[int]:
        totals = ffi.new(_CHIPS, MOVES)
        if not lib.pf_player_chances(pineapple_model(), self._state, holes, count, totals, chances):
            raise TypeError("the core refused a view, or cards that do not suit it")
        return list(totals)

    def chances(self, held: int, thrown: int) -> tuple[list[int], list[float]]:
        """Returns what each move raises to, or 0, and each move's chance for one hand."""
        chances = ffi.new(_CHANCES, MOVES)
        return self._run_network(ffi.new(_HOLE, (held, thrown)), 1, chances), list(chances)

    def chances_of_many(
        self, held: Masks, thrown: Masks | None
    ) -> tuple[list[int], NDArray[np.float32]]:
        """Returns what each move raises to, or 0, and a row of chances for each hand."""
        import numpy as np

        chances = np.empty((len(held), MOVES), np.float32)
        rows = ffi.from_buffer(_CHANCES, chances)
        return self._run_network(_holes(held, thrown), len(held), rows), chances

    def _find_safe_calls(self, holes: Any, count: int, safe: Any) -> None:
        if not lib.pf_player_safe_calls(self._state, holes, count, safe):
            raise TypeError("the core refused a view, or cards that do not suit it")

    def is_safe_call(self, held: int, thrown: int) -> bool:
        """Returns whether this hand cannot lose, and a call with it gains."""
        safe = ffi.new("uint8_t *")
        self._find_safe_calls(ffi.new(_HOLE, (held, thrown)), 1, safe)
        return bool(safe[0])

    def safe_calls(self, held: Masks, thrown: Masks) -> NDArray[np.bool_]:
        """Returns ``is_safe_call`` for each of many hands."""
        import numpy as np

        safe = np.empty(len(held), np.bool_)
        self._find_safe_calls(_holes(held, thrown), len(held), ffi.from_buffer("uint8_t[]", safe))
        return safe

    def draw(self, held: int, chances: Sequence[float], seed: int) -> int:
        """Returns the move that a seed draws from these chances."""
        return int(lib.pf_player_draw(self._state, held, ffi.new(f"float[{MOVES}]", chances), seed))


def street_luck(
    street: int,
    seed: int,
    *,
    put_in: Sequence[int],
    live: Iterable[int],
    rake: RakeTerms | None,
    discard: str | None,
    high_low: bool,
    **fields: Any,
) -> list[float]:
    """Returns the luck of a street's cards for each seat. csrc/api/player.h has the arguments."""
    backend()
    table = {"put_in": put_in, "seats": len(put_in), "live": sum(1 << seat for seat in live)}
    game = {"rake": rake_fields(rake), "discard": TIMINGS[discard], "high_low": high_low}
    inputs = ffi.new("pf_luck_inputs *", fields | table | game | {"policy": policy(high_low)})
    luck = ffi.new("double[]", len(put_in))
    if not lib.pf_add_luck(inputs, street, seed, luck):
        raise TypeError("the core refused the cards of a street")
    return list(luck)


class AutomaticTable(NamedTuple):
    """A table of players who are automatic or call down: the core's ``pf_player_table``."""

    stakes: Stakes
    stacks: Sequence[int]
    automatic: Sequence[bool]
    rotate: bool
    network_only: bool = False
    first: int = 0
    adjusted: bool = False


def play(
    table: AutomaticTable, seed: int, pieces: Iterable[tuple[int, int, int]]
) -> Iterator[NDArray[np.int64]]:
    """Plays each piece, and yields its records by hand and player.

    A piece is a stream, the number of its first hand, and the number after its last.
    """
    import numpy as np

    backend()
    fields = table._asdict()
    stakes, seats = fields.pop("stakes"), len(table.stacks)
    fields |= stakes._asdict() | {"policy": policy(bool(stakes.rules.high_low)), "seats": seats}
    packed = ffi.new("pf_player_table *", fields)
    for stream, start, stop in pieces:
        records = np.empty((stop - start, seats, ffi.sizeof("pf_player_record") // 8), np.int64)
        room = ffi.from_buffer("pf_player_record[]", records)
        if not lib.pf_player_play(pineapple_model(), packed, seed, stream, start, stop, room):
            raise TypeError("the core refused a table of automatic players")
        yield records
