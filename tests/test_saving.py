"""What is written reads back, and no file is left half written."""

import pickle
import random
from contextlib import suppress
from dataclasses import dataclass

import pytest

import poker_fast as pf
from poker_fast import caribbean, fair, ofc, pineapple
from poker_fast._support import stored
from poker_fast._support.files import creating

MOST = 10**18


def reads_back(value):
    text = value.to_json()
    return type(value).from_json(text).to_json() == text


def war_of_raises(raises):
    table = pineapple.Table(pineapple.Rules(big_blind=10**12))
    for name in ("Ann", "Bo"):
        table.join(name, MOST // 2)
    hand = table.deal()
    for _ in range(raises):
        hand.apply(f"raise {hand.raise_range[0]}")
    return table


@pytest.mark.lengthy
def test_a_very_long_hand_reads_back():
    table = war_of_raises(42_000)
    assert len(table.hand.to_json()) > 2**20
    assert pickle.loads(pickle.dumps(table)).hand.pot == (42_000 + 42_001) * 10**12


def test_what_is_too_long_to_read_is_not_written(monkeypatch):
    table = war_of_raises(100)
    monkeypatch.setattr(stored, "_LONGER", dict.fromkeys(stored._LONGER, 2000))
    for save in (table.to_json, table.hand.to_json, lambda: pickle.dumps(table.hand)):
        with pytest.raises(pf.LimitError, match="at most 2,000 characters"):
            save()


def test_the_largest_of_each_kind_reads_back():
    shuffle = fair.Shuffle("ff" * 1024)
    for _ in range(fair.MAX_SEEDS):
        shuffle.add_seed("\0" * fair.MAX_SEED_BYTES)
    level = pineapple.Rules(
        big_blind=MOST - 12,
        ante=MOST,
        big_blind_ante=MOST,
        straddles=range(MOST - 11, MOST + 1),
        betting=pineapple.FixedLimit(MOST, MOST),
    )
    for value in (
        shuffle,
        shuffle.reveal(),
        pineapple.Table(level, schedule={MOST - n: level for n in range(1000)}),
        pineapple.Hand(level, [MOST] * 14),
        ofc.Hand(stake=MOST, stacks=[10**40] * 3),
        ofc.Match(stake=[MOST] * 1000, level_hands=1, stacks=[MOST] * 3),
        caribbean.Hand(
            caribbean.Rules(max_ante=MOST, progressive=caribbean.Progressive()), MOST, meter=MOST
        ),
    ):
        assert reads_back(value)


def test_a_hand_whose_rules_could_not_be_read_is_not_written():
    @dataclass(frozen=True, kw_only=True)
    class House(ofc.Rules):
        tip: int = 1

    with pytest.raises(pf.RulesError, match="no setting 'tip'"):
        ofc.Hand(House()).to_json()


def a_step(hand, rng):
    if hand is not None and hand.player is not None:
        actions = hand.legal_actions()
        hand.apply(actions[rng.choice((0, 1, -1)) % len(actions)])


@pytest.mark.lengthy
@pytest.mark.parametrize("seed", range(6))
def test_a_table_and_a_match_read_back_after_any_calls(seed):
    rng = random.Random(seed)
    rules = pineapple.Rules(straddles=[4, 8][: seed % 3], big_blind_ante=seed % 2)
    table = pineapple.Table(rules, 5, seed=seed)
    match = ofc.Match(stake=rng.choice((1, MOST)), stacks=[MOST, MOST, 3], seed=seed, hands=9)
    for _ in range(150):
        name, player, amount = rng.choice("ABCDE"), rng.randrange(3), rng.choice((1, 9, MOST // 3))
        calls = [
            (table.join, name, amount),
            (table.buy_in, name, amount),
            (table.cash_out, name, amount),
            (rng.choice((table.leave, table.sit_out, table.sit_in)), name),
            (table.deal,),
            (table.draw_for_button,),
            (match.settle,),
            (match.add_chips, player, rng.choice((amount, -amount, MOST))),
            (match.leave, player),
            (match.deal,),
        ]
        for call, *arguments in rng.sample(calls, 3):
            with suppress(pf.PokerError):
                call(*arguments)
        for _ in range(4):
            a_step(table.hand, rng)
            a_step(match.hand, rng)
        assert all(map(reads_back, filter(None, (table, table.hand, match, match.hand))))


@pytest.mark.parametrize("links", [True, False])
def test_a_new_file_appears_whole_and_replaces_none(links, tmp_path, monkeypatch):
    def no_link(*paths):
        raise PermissionError(1, "Operation not permitted")

    if not links:
        monkeypatch.setattr("os.link", no_link)
    path = tmp_path / "hands"
    with creating(path) as stream:
        stream.write(b"first")
        assert not path.exists()
    with pytest.raises(FileExistsError), creating(path) as stream:
        stream.write(b"second")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"first"]


def test_a_plot_that_is_cut_off_leaves_the_last_one(tmp_path, monkeypatch):
    def cut_off(figure, stream, **options):
        stream.write(b"half")
        raise KeyboardInterrupt

    figure = pytest.importorskip("matplotlib.figure").Figure
    result = pf.simulate(caribbean.Rules(), 10, strategy="pair")
    result.plot(tmp_path / "a.png")
    last = (tmp_path / "a.png").read_bytes()
    monkeypatch.setattr(figure, "savefig", cut_off)
    with pytest.raises(KeyboardInterrupt):
        result.plot(tmp_path / "a.png")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [last]
