import re
import threading

import pytest
from textual import events

from poker_fast import pineapple
from poker_fast.table.pineapple.game import CashGame
from poker_fast.table.sitting import Sitting
from tests.table.player import played_out, sit, step

pytestmark = pytest.mark.unsanitized

# With three tame players Cyrus has the button, and the seats are Ann, Bea and Cyrus.
ACES, KINGS, QUEENS = "As Ah 2c ", "Ks Kh 3c ", "Qs Qh 4c "
BOARD = "5c Jd 8d 7s 6c 3h 9c 2h"


async def call_down(ann):
    while ann.table.sitting.in_play:
        await (ann.press("3", "d") if ann.hand.discarding else ann.press("c"))


async def test_a_first_visit_and_a_hand_against_the_real_players(ledger):
    async with sit(ledger, "pineapple") as ann:
        await ann.sees("Crazy Pineapple: options")
        await ann.press("enter")
        draw = ann.table.sitting.game.draw
        winner = max(draw, key=draw.get)
        await ann.sees(f"{winner} wins the draw for the button")
        await ann.press("d", "h")
        if ann.table.sitting.in_play:  # all may have folded to her big blind
            await ann.sees("The expert would", "Chance")
            await ann.press("escape")
        await call_down(ann)
        (entry,) = ledger.entries()
        assert entry.names[-1] == winner and len(entry.names) == 6
        assert ann.balance == 1000 + entry.payoffs[entry.names.index("Ann")]
    ledger.audit()


async def test_the_discard_and_the_explained_showdown_by_mouse(ledger, tame, decks):
    decks.append(ACES + KINGS + QUEENS + BOARD)
    async with sit(ledger, "pineapple", players=3) as ann:
        await ann.click("DEAL", "CALL 1")
        assert "DISCARD" not in ann.live() and "K" not in "".join(ann.lines[1:17])
        await ann.click("HINT")
        await ann.sees("The best discard is 2♣")
        await ann.click("CLOSE", (47, 14), "DISCARD")
        assert ann.hand.view(0).discarded == 0
        await ann.click("BET 2", "CHECK", "CHECK")
        await ann.sees("+8 pair", "K♠", "Balance 1,008")
        await ann.click("SHOWDOWN")
        await ann.sees("Ann wins 12 with pair, aces", "Bea shows K♠ K♥")


async def test_the_player_discards_while_bots_are_yet_to(ledger, tame, decks):
    decks += ACES + KINGS + QUEENS + BOARD, KINGS + QUEENS + ACES + BOARD
    sitting = Sitting.open(ledger, "Ann", CashGame).reseat(CashGame("Ann", players=3)).deal()
    sitting = played_out(sitting, lambda view: view.default_action()).deal()  # now she sits last
    while not sitting.scene.hand.discarding:
        sitting = step(sitting, lambda view: "call")
    sitting = sitting.move_bot()
    assert sitting.my_turn and sitting.bots_turn
    sitting = sitting.play("discard 2c")
    assert not sitting.may_move and sitting.scene.hand.view(2).discarded is None
    async with sit(ledger, "pineapple") as ann:
        assert str(ann.hand.view(2).discarded) == "2c" and "CHECK" in ann.live()


async def test_a_card_stays_chosen_while_bots_discard(ledger, tame, decks, monkeypatch):
    decks.append(ACES + KINGS + QUEENS + BOARD)
    go, call = threading.Event(), pineapple.auto_action
    monkeypatch.setattr(
        pineapple, "auto_action", lambda view: (not view.discarding or go.wait()) and call(view)
    )
    try:
        async with sit(ledger, "pineapple", players=3) as ann:
            await ann.press("d")
            await ann.pilot.press("c")
            await ann.sees("Choose a card to throw away")
            await ann.pilot.press("3")
            await ann.until(lambda: "DISCARD" in ann.live())
            go.set()
            await ann.settle()
            assert not ann.table.sitting.bots_turn
            await ann.press("d")
            assert str(ann.hand.view(0).discarded) == "2c" and ann.hand.street == 1
    finally:
        go.set()


async def test_the_hint_sets_equity_beside_the_pot_odds(ledger, tame, decks):
    decks.append(ACES + KINGS + QUEENS + BOARD)
    async with sit(ledger, "pineapple", players=3) as ann:
        await ann.press("d", "h")
        await ann.sees("Chance", "raise to", "2 ranges", "for a pot of 6, if all call,", "17%")


async def test_the_hint_counts_the_rake(ledger, tame, decks):
    decks.append(ACES + KINGS + QUEENS + BOARD)
    rules = pineapple.Rules(rake=pineapple.Rake(percent=20))
    async with sit(ledger, "pineapple", players=3, rules=rules) as ann:
        await ann.press("d", "h")
        await ann.sees("for a pot of 5 after rake,", "20%")


@pytest.mark.parametrize(
    ("player", "clicks"), [("basic_action", ()), ("expert_action", ("◂ easy (basic) ▸",))]
)
async def test_the_options_choose_the_opponents(ledger, tame, monkeypatch, player, clicks):
    monkeypatch.setattr(pineapple, player, lambda view: view.default_action())
    async with sit(ledger, "pineapple", players=3) as ann:
        await ann.press("o")
        await ann.click("◂ strong (auto) ▸", *clicks, "SIT DOWN", "DEAL")
        await ann.until(lambda: " folds" in ann.log)


async def test_side_pots(ledger, tame, decks):
    # Ann folds her small blind, so that she is short in the next hand, where she sits last.
    decks += ACES + KINGS + QUEENS + BOARD, KINGS + QUEENS + ACES + BOARD
    async with sit(ledger, "pineapple", players=3, depth=10) as ann:
        await ann.press("d", "f")
        assert "TOP UP" in ann.live()
        await ann.press("d", "m", "r")
        await ann.sees("Pot 56: main 54, side 2", "ALL IN")
        await call_down(ann)
        assert "Main pot of 54" in ann.log and "Side pot 1 of 2" in ann.log
        assert ann.balance == 1000 - 20 + 56
        await ann.press("d")
        assert ann.hand.starting_stacks == (20, 56, 4) and "Cyrus buys in again" in ann.log


async def test_a_broke_player_rebuys_and_a_short_one_tops_up(ledger, tame, decks):
    decks += (KINGS + ACES + BOARD, KINGS + ACES + BOARD)
    async with sit(ledger, "pineapple", players=2, depth=10) as ann:
        await ann.press("d", "m", "r")
        await call_down(ann)
        await ann.click("REBUY 20 AND DEAL", "FOLD", "TOP UP")
        assert (ann.table.sitting.game.stack, ann.balance) == (20, 979)


@pytest.mark.parametrize(
    ("turns", "headline", "least", "most"),
    [
        (0, "no limit", 4, 200),
        (1, "pot limit", 4, 8),
        (2, "half-pot limit", 4, 5),
        (3, "fixed limit 2", 4, 4),
        (4, "spread limit 2-10", 4, 12),
    ],
)
async def test_each_structure_offers_its_legal_amounts(ledger, tame, turns, headline, least, most):
    async with sit(ledger, "pineapple", players=3) as ann:
        await ann.press("o", "down", *["right"] * turns, "enter", "u")
        await ann.sees(f"{headline.capitalize()}: a bet or raise is")
        await ann.press("escape", "d", "left", "down")
        await ann.sees(f"{headline}, blinds 1/2", f"RAISE TO {least} ")
        await ann.press("m", "right", "up", "r")
        assert f"Ann raises to {most}\n" in ann.log


async def test_the_bet_control(ledger, tame):
    async with sit(ledger, "pineapple", players=3) as ann:
        await ann.press("d")
        for place, amount in (
            (" POT ", 8),
            ("HALF POT", 5),
            ("→", 6),
            ("←", 5),
            ("MAX", 200),
            ("MIN", 4),
        ):
            await ann.click(place)
            await ann.sees(f"RAISE TO {amount} ")
        x, y = await ann.find("●")
        await ann.pilot.mouse_down(offset=(x + 1, y))
        ann.app.post_message(events.MouseMove(None, x + 19, y, 18, 0, 1, False, False, False))
        await ann.sees("RAISE TO 200 ALL IN")
        await ann.click("EXACT")
        await ann.type("3")
        await ann.press("enter")
        await ann.sees("must be a whole number from 4 to 200")
        await ann.type("37")
        await ann.press("enter")
        await ann.click("RAISE TO 37")
        assert "Ann raises to 37" in ann.log


async def test_options_that_make_no_game_are_refused(ledger, tame):
    async with sit(ledger, "pineapple") as ann:
        await ann.press("down", "down")
        await ann.type("9")
        await ann.press("enter")
        await ann.sees("The small blind, 9, is above the big blind, 2.")
        await ann.type("1")
        await ann.click("◂ no ▸", "SIT DOWN", "PAYOFF")
        await ann.sees("high-low", "the best low")


@pytest.mark.parametrize("discard", ["turn", "preflop", "showdown", None])
async def test_other_discards_play_to_the_end(ledger, tame, discard):
    rules = pineapple.Rules(discard=discard, high_low=True, ante=1, straddles=(4,))
    async with sit(ledger, "pineapple", players=3, rules=rules) as ann:
        await ann.press("d", "c", "h")
        await ann.sees("quity")
        await ann.press("escape")
        await call_down(ann)
        assert ann.hand.rules == rules and len(ann.hand.result.hands) == 3


async def test_showing_and_mucking_in_order(ledger, tame, decks):
    # Ann is first to show in the first hand, and last in the second.
    decks += ACES + KINGS + QUEENS + BOARD, ACES + KINGS + QUEENS + BOARD
    async with sit(
        ledger, "pineapple", players=3, rules=pineapple.Rules(showdown="in_order")
    ) as ann:
        await ann.press("d", "c", "3", "d", "c", "c", "c")
        assert {"SHOW", "MUCK"} <= ann.live()
        await ann.press("h")
        await ann.sees("Show: you can still win")
        await ann.press("escape", "w")
        assert "Bea mucks" in ann.log and ann.text.count("-2 mucked") == 2
        await ann.press("w")
        await ann.sees("Ann wins 6")
        seen = ann.text
        await ann.press("escape")
        seen += ann.text + ann.log
        await ann.press("g", "enter", "e")
        assert not re.search("[KQ][♠♥]", seen + ann.text + ann.log)
        await ann.press("escape", "escape", "d", "c", "3", "d", "c", "c", "c")
        assert "Bea shows A♠ A♥" in ann.log
        await ann.click("MUCK")
        assert "Ann mucks" in ann.log and ann.balance == 1002


@pytest.mark.parametrize(("key", "balance"), [("1", 1190), ("2", 995)])
async def test_running_it_twice_with_a_rake(ledger, tame, decks, key, balance):
    decks.append("As Ah Ks Kh 5c Jd 8d 7s 6c 3h 9c 2h 4c Kd 2d 2s 4d 9h 4h Tc")
    rules = pineapple.Rules(discard=None, max_runs=2, rake=pineapple.Rake(percent=5, cap=10))
    async with sit(ledger, "pineapple", players=2, rules=rules) as ann:
        await ann.press("d", "m", "r")
        assert {"RUN IT ONCE", "TWICE"} <= ann.live() and "THREE TIMES" not in ann.live()
        await ann.press("h")
        await ann.sees("make the swings smaller")
        await ann.press("escape", key)
        await ann.sees("Pot 400, rake 10")
        assert ann.balance == balance
        if key == "2":
            await ann.sees(
                "Run 1 J♦  8♦  7♠  3♥  2♥   Ann: pair", "Run 2 K♦  2♦  2♠  9♥  10♣  Bea: full house"
            )
        await ann.press("p")
        await ann.sees("The house takes 5%")
    ledger.audit()
