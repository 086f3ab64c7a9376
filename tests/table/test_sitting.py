"""A player's chips, seeds and tables from step to step, without the screen."""

import pytest

import poker_fast as pf
from poker_fast import caribbean, pineapple
from poker_fast.table.caribbean.game import Stud
from poker_fast.table.ofc.game import OpenFace
from poker_fast.table.pineapple.game import CashGame
from poker_fast.table.sitting import Sitting
from tests.table.player import played_out

KINDS = Stud, CashGame, OpenFace


def test_chips_are_held_only_during_a_hand(ledger, tame):
    ledger.cash_out("Ann", 700)  # too few for two stacks
    for kind, held in zip(KINDS, (3, 200, 200), strict=True):
        sitting = Sitting.open(ledger, "Ann", kind)
        assert not (sitting.account.held or sitting.short_of_chips)
        sitting = sitting.deal()
        assert sitting.account.held == held
        assert not played_out(sitting).account.held
    for kind in CashGame, OpenFace:
        sitting = Sitting.open(ledger, "Ann", kind)
        assert sitting.game.stack == 200 + sitting.entry.payoffs[sitting.scene.seat]
    ledger.audit()


def test_players_of_any_name_have_their_own_tables(ledger, tame):
    names = "Ann", "Ann/table", "x" * 40, "x" * 39 + "y"
    for name in names:
        ledger.buy_in(name, 200)
        Sitting.open(ledger, name, CashGame).deal()
    assert [Sitting.open(ledger, name, CashGame).entry.id for name in names] == [1, 2, 3, 4]


def test_bots_and_accounts_keep_apart(ledger, tame):
    anns = Sitting.open(ledger, "Ann", CashGame).deal()
    for name in "Bea", "Cyrus":  # they are bots at Ann's table
        ledger.buy_in(name, 500)
    full = Sitting.open(ledger, "Bea", CashGame).reseat(CashGame("Bea", players=14)).deal()
    assert [*full.game.stacks][:2] + [*full.game.stacks][-1:] == ["Bea", "Dara", "Bea 2"]
    assert "Bea" in played_out(anns).scene.names
    assert (ledger.account("Bea").balance, ledger.account("Cyrus").hands) == (500, 0)
    assert played_out(full).account.hands == 1
    ledger.audit()


def test_an_action_for_a_turn_that_has_passed_is_refused(ledger, tame):
    sitting = Sitting.open(ledger, "Ann", CashGame).reseat(CashGame("Ann", players=2)).deal()
    sitting = sitting.move_bot()
    turn = sitting.game.seen["turn"]
    with pytest.raises(pf.IllegalActionError, match="not the turn"):
        sitting.play("check", turn).play("check", turn)


def test_a_player_with_no_chips_sits_down_on_buying_in(ledger):
    sitting = Sitting.open(ledger, "Zed", CashGame)
    assert sitting.short_of_chips and not sitting.game.draw
    sitting = sitting.buy_in(200)
    assert len(sitting.game.draw) == 6 and sitting.account.available == 200


@pytest.mark.parametrize("kind", KINDS)
def test_the_shuffle_and_its_seeds_outlast_a_change_of_options(ledger, tame, kind):
    first = Sitting.open(ledger, "Ann", kind).add_seed("one")
    with pytest.raises(pf.LimitError):
        first.add_seed("x" * 1024)
    sitting = played_out(first.reseat(kind("Ann")).add_seed("two").deal())
    assert sitting.entry.commitment == first.commitment
    assert (sitting.entry.reveal.seeds, sitting.seeds) == (("one two",), ())


def test_the_meter_outlasts_options_but_not_another_progressive(ledger, decks):
    decks.append("9c 7c 5d 4s 2s")
    game = Stud("Ann", caribbean.Rules(progressive=caribbean.Progressive(contribution=100)))
    sitting = Sitting.open(ledger, "Ann", Stud).reseat(game).deal(progressive=True).play("fold")
    options = {field.name: field.value for field in game.fields()}
    sitting = sitting.reseat(sitting.game.changed(options | {"max_ante": 9}))
    assert sitting.game.meter == 10_001
    other = caribbean.Rules(progressive=caribbean.Progressive(meter=500))
    assert sitting.reseat(Stud("Ann", other)).game.meter == 500


def test_the_real_guests_get_through_every_new_decision(ledger):
    rules = pineapple.Rules(showdown="in_order", max_runs=3, rake=pineapple.Rake(percent=10))
    game = CashGame("Ann", rules, players=3, depth=4)
    sitting = Sitting.open(ledger, "Ann", CashGame).reseat(game)
    for _ in range(12):
        sitting = played_out(sitting.deal())
        left = dict(zip(sitting.scene.names, sitting.scene.hand.stacks, strict=True))
        broke = [name for name, chips in left.items() if not chips and name != "Ann"]
        assert sorted(sitting.rebought) == sorted(broke)
        assert sitting.game.stacks == left | dict.fromkeys(broke, 8)
    assert not sitting.account.held
    ledger.audit()
