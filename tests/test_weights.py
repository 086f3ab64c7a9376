"""The networks' weights: the moves that they make, their files, and what a bad file does."""

import pickle
import shutil
import struct
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import numpy as np
import pytest

import poker_fast as pf
from poker_fast import ofc, pineapple
from poker_fast._binding import ofc_advise, player, simulate, vector, weights
from poker_fast._binding.core import ffi, lib
from poker_fast.ofc.adviser_position import Position

SHIPPED = Path(pf.__file__).with_name("weights")
HEADER = struct.Struct("<8sIIQQ")


# The moves and totals in these two tests change only with new weights.
@pytest.mark.parametrize(
    ("seats", "seed", "moves", "net"),
    [
        (
            2,
            3,
            "call, raise 7, call, discard Qs, discard 4c, raise 5, call, check, raise 8, call, "
            "check, raise 27, raise 140, fold",
            (-540, 540),
        ),
        (
            4,
            8,
            "call, fold, call, check, discard 4d, discard 2s, discard 4s, check, check, check, "
            "check, raise 4, fold, call, check, raise 9, call",
            (-1284, -1767, 490, 2561),
        ),
    ],
)
def test_the_pineapple_player_makes_its_recorded_moves(backend, seats, seed, moves, net):
    hand, made = pineapple.Hand(pineapple.Rules(), [200] * seats, pf.Deck(seed)), []
    while hand.player is not None:
        made.append(pineapple.auto_action(hand.view(hand.player), 1))
        hand.apply(made[-1])
    assert ", ".join(map(str, made)) == moves
    assert pf.simulate(pineapple.Rules(), 2000, 1, strategy="auto", players=seats).net == net


@pytest.mark.parametrize(
    ("rules", "board", "won"),
    [
        (ofc.Rules(), "QsQh9d / KhKd9h7h6h / 5h3d5c4s4d", 343),
        (ofc.Rules(middle="deuce"), "Qs6hQh / 5h3d9h4d7h / KhKdKcJc9d", 361),
        (ofc.Rules(jokers=2), "KsKd3h / AcKh6dKc6c / 5s3d5c4s4d", 64),
    ],
)
def test_the_quick_player_makes_its_recorded_moves(backend, rules, board, won):
    hand = ofc.Hand(rules, deck=pf.Deck(1, jokers=rules.jokers))
    while hand.player is not None:
        hand.apply(ofc.quick_action(hand.view(hand.player)))
    assert str(hand.view(0).boards[0]) == board
    assert pf.simulate(rules, 500, 1).net == (won, -won)


def fnv(data):
    hashed = 0xCBF29CE484222325
    for byte in data:
        hashed = (hashed ^ byte) * 0x100000001B3 % 2**64
    return hashed


def sealed(data):
    """The file, with the size and the checksum that its contents call for."""
    return data[:12] + struct.pack("<IQ", len(data), fnv(data[24:])) + data[24:]


def varints(data):
    number = shift = 0
    for byte in data:
        number, shift = number | (byte & 127) << shift, shift + 7
        if byte < 128:
            yield -(number + 1) // 2 if number % 2 else number // 2
            number = shift = 0


def test_the_core_decodes_a_file_as_the_manual_describes_it():
    data = (SHIPPED / "pineapple.bin").read_bytes()
    assert HEADER.unpack_from(data)[:4] == (b"PFWEIGHT", 1, len(data), fnv(data[24:]))
    model = weights.pineapple_model()
    decoded = ffi.buffer(ffi.cast("char *", model), lib.pf_weights_bytes(lib.PF_NETWORK_PINEAPPLE))
    wanted = np.array([steps / 1000 for steps in varints(data[HEADER.size :])], np.float32)
    assert decoded[:] == wanted.tobytes()
    assert int(ffi.cast("uintptr_t", model)) % 64 == 0


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the shipped files, none of which has been read."""
    monkeypatch.setattr(weights, "_FOLDER", shutil.copytree(SHIPPED, tmp_path / "weights"))
    monkeypatch.setattr(weights, "_models", {})
    yield tmp_path / "weights"
    ofc_advise.objective_pointer.cache_clear()  # it may point into the models that go


def pineapple_move():
    hand = pineapple.Hand(pineapple.Rules(), [200, 200], pf.Deck(3))
    return str(pineapple.auto_action(hand.view(hand.player), 1))


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda data: b"", "is cut off"),
        (lambda data: data[:20], "is cut off"),
        (lambda data: data[:-1], "is cut off"),
        (lambda data: data + b"\0", "is damaged"),
        (lambda data: flipped(data, 16), "is damaged"),
        (lambda data: flipped(data, 24), "is damaged"),
        (lambda data: flipped(data, len(data) - 1), "is damaged"),
        (lambda data: data.replace(b"\n", b"\r\n"), "is damaged"),
        (lambda data: sealed(data[:5000]), "is damaged"),
        (lambda data: sealed(data + b"\0"), "is damaged"),
        (lambda data: sealed(data[:32] + b"\xff" * 99 + data[32:]), "is damaged"),
        (lambda data: b"version 1\n" * 9, "is not a file of weights"),
        (lambda data: flipped(data, 9), "is in another version"),
        (lambda data: sealed(flipped(data, 24)), "was trained for another"),
        (lambda data: (SHIPPED / "ofc_usual.bin").read_bytes(), "was trained for another"),
    ],
)
def test_a_bad_file_is_refused_by_name_until_it_is_mended(folder, spoil, fault):
    file = folder / "pineapple.bin"
    good = file.read_bytes()
    file.write_bytes(spoil(good))
    with pytest.raises(pf.FileFormatError, match=rf"pineapple\.bin {fault}.*reinstall"):
        pineapple_move()
    with pytest.raises(pf.FileFormatError, match=fault):
        pf.simulate(pineapple.Rules(), 10, strategy="auto")
    file.write_bytes(good)
    assert pineapple_move() == "call"


def test_a_missing_file_or_that_of_another_variant_is_refused(folder):
    (folder / "ofc_usual.bin").replace(folder / "ofc_deuce.bin")
    for rules, fault in (
        (ofc.Rules(), r"ofc_usual\.bin cannot be read"),
        (ofc.Rules(middle="deuce"), r"ofc_deuce\.bin was trained for another"),
    ):
        with pytest.raises(pf.FileFormatError, match=fault):
            ofc.advise(ofc.Hand(rules, deck=pf.Deck(1)).view(0), fantasyland_value=7.125)


def test_threads_that_all_come_first_get_one_model(folder):
    start = Barrier(8)

    def first_use(_):
        start.wait()
        return weights.pineapple_model(), pineapple_move()

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(first_use, range(8))) == {(weights.pineapple_model(), "call")}


def test_the_core_refuses_every_call_without_weights(monkeypatch):
    position = Position(ofc.Hand(ofc.Rules(), deck=pf.Deck(1)).view(0))
    table = position.objective, position.packed
    move = ofc_advise.best_option(*table)[0]
    bare = ffi.new("pf_ofc_objective *", ofc_advise.objective_pointer(position.objective)[0])
    bare.model = ffi.NULL
    rules = bytes(ffi.buffer(ffi.addressof(bare, "rules")))
    seats = simulate.OfcTable(2, False, False, False, 0, 1, ())
    calls = (
        pineapple_move,
        lambda: pf.simulate(pineapple.Rules(), 10, strategy="auto"),
        lambda: ofc_advise.pack_objective(rules, [7] * 4),
        lambda: ofc_advise.options(*table),
        lambda: ofc_advise.best_option(*table),
        lambda: ofc_advise.sample(*table, [move], 1, range(1)),
        lambda: simulate.play_ofc(seats, position.objective, rules, 1, range(1), 1),
        lambda: vector.ofc(seats, position.objective, rules, None),
    )
    for call in calls:
        call()
    monkeypatch.setattr(player, "pineapple_model", lambda: ffi.NULL)
    monkeypatch.setattr(ofc_advise, "ofc_model", lambda variant: ffi.NULL)
    for module in ofc_advise, simulate, vector:
        monkeypatch.setattr(module, "objective_pointer", lambda packed: bare)
    for call in calls:
        with pytest.raises(TypeError, match="the core refused"):
            call()


def test_a_fresh_process_reads_weights_only_when_a_network_plays():
    position = Position(ofc.Hand(ofc.Rules(jokers=2), deck=pf.Deck(1, jokers=2)).view(0))
    table = position.objective, position.packed
    program = """if True:
        import pickle, sys
        from poker_fast import ofc, pineapple
        from poker_fast._binding import ofc_advise, weights
        hand = pineapple.Hand(pineapple.Rules(), [200, 200])
        pineapple.basic_action(hand.view(hand.player))
        ofc.Hand(ofc.Rules()).view(0)
        print(len(weights._models))
        print(ofc_advise.best_option(*pickle.load(sys.stdin.buffer)), len(weights._models))
    """
    command = [sys.executable, "-c", program]
    printed = subprocess.check_output(command, input=pickle.dumps(table)).decode().splitlines()
    assert printed == ["0", f"{ofc_advise.best_option(*table)} 1"]
