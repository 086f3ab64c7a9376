import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

compare = pytest.importorskip("benchmarks.compare")  # not beside an installed wheel


def test_the_sides_alternate_and_stay_in_step_when_one_passes_over_a_benchmark():
    rounds = []

    def side(label, channel, names):
        with channel:
            for name in names:
                channel.sendall(name.encode())
                channel.recv(1)
                rounds.append(label + name)

    (base, to_base), (change, to_change) = socket.socketpair(), socket.socketpair()
    with base, change, ThreadPoolExecutor(2) as pool:
        pool.submit(side, "old ", to_base, "aacc")
        pool.submit(side, "new ", to_change, "aabbbcc")
        compare.give_turns([base, change], "abc")
    assert rounds == [*["old a", "new a"] * 2, *["new b"] * 3, *["old c", "new c"] * 2]


@pytest.mark.parametrize(
    ("rounds", "checksum", "fault"),
    [([1, 2, 9], "x", ""), ([1.2, 2.4, 3], "x", "SLOWER"), ([1, 2, 3], "y", "CHECKSUM CHANGED")],
)
def test_the_verdict_is_the_median_of_the_paired_rounds(rounds, checksum, fault):
    comparison = compare.Comparison("work")
    comparison.add(
        {"rounds": [1, 2, 3], "seconds": 1, "checksum": "x"},
        {"rounds": rounds, "seconds": min(rounds), "checksum": checksum},
    )
    assert comparison.fault == fault
