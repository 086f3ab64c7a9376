"""The automatic players."""

import random
from statistics import fmean

import pytest

import poker_fast as pf
from poker_fast import ofc
from poker_fast._binding import core
from poker_fast._binding import ofc_advise as binding
from poker_fast.ofc.adviser_position import Position
from tests.ofc import model
from tests.ofc.positions import finish, view_at

pytestmark = pytest.mark.lengthy


def self_play(rules, hands):
    sheets = [finish(ofc.Hand(rules, deck=pf.Deck(seed=seed))) for seed in range(hands)]
    return [(sheet, seat) for sheet in sheets for seat in (0, 1)]


def test_both_players_finish_hands_under_any_rules():
    rng = random.Random(1)
    for seed in range(25):
        rules = model.random_rules(rng)
        sizes = [0, 0, 14, 17 if rules.progressive else 14]
        fantasyland = [rng.choice(sizes) for _ in range(rng.choice([2, 3]))]
        hand = ofc.Hand(rules, deck=pf.Deck(seed=seed), fantasyland=fantasyland)
        while hand.player is not None:
            view = hand.view(hand.player)
            slow = rng.random() < 0.3
            hand.apply(ofc.auto_action(view, seed, samples=24) if slow else ofc.quick_action(view))
        assert not any(f and d for f, d in zip(hand.result.fouled, fantasyland, strict=True))


def test_the_automatic_player_is_the_adviser():
    departures = 0
    for seed in range(40):
        view = view_at(seed, seed % 2, (5, 7, 9, 11, 0)[seed % 5 if seed < 10 else seed % 4])
        action = ofc.auto_action(view, seed, samples=360)
        assert action == ofc.advise(view, 360, seed=seed)[0].action
        departures += action != ofc.quick_action(view)
    assert 0 < departures < 20


def test_ratings_are_the_same_bits_on_every_backend(backend):
    positions = [Position(view_at(seed, 1, (0, 5, 7, 9)[seed % 4])) for seed in range(40)]
    found = [binding.options(position.objective, position.packed) for position in positions]
    core.select_backend("portable")
    assert found == [binding.options(position.objective, position.packed) for position in positions]


def test_the_quick_player_beats_the_rates_that_open_source_players_report():
    boards = self_play(ofc.Rules(), 600)
    assert fmean(bool(sheet.fantasyland[seat]) for sheet, seat in boards) > 0.2
    assert fmean(sheet.royalties[seat] for sheet, seat in boards if not sheet.fouled[seat]) > 5.5
    assert fmean(sheet.fouled[seat] for sheet, seat in boards) < 0.32


def test_the_quick_player_plays_for_what_the_rules_pay():
    def rate(rules, happened):
        return fmean(happened(sheet, seat) for sheet, seat in self_play(rules, 200))

    def fouled(sheet, seat):
        return sheet.fouled[seat]

    def flush(sheet, seat):
        return sheet.boards[seat].values[2].category == pf.Category.FLUSH

    bare = ofc.Rules(royalties=ofc.Royalties(), fantasyland=False)
    assert rate(bare, fouled) < 0.7 * rate(ofc.Rules(), fouled)
    flushes = ofc.Rules(royalties=ofc.AMERICAN.changed(bottom={"flush": 40}))
    assert rate(flushes, flush) > 1.5 * rate(ofc.Rules(), flush)
