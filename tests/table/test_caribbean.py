import pytest

import poker_fast as pf
from poker_fast import caribbean
from poker_fast.table.caribbean.game import Stud
from tests.table.player import sit

pytestmark = pytest.mark.unsanitized

FLUSH, RAGS = "Ah Jh 8h 4h 2h ", "9c 7c 5d 4s 2s "
PAIR, NOTHING = "Kc Kd 6s 5s 3d", "Qd Td 6s 5s 3d"


async def test_a_whole_hand_by_keyboard(ledger, decks):
    decks.append(FLUSH + PAIR)
    async with sit(ledger, "caribbean") as ann:
        assert not {"DEAL", "BET", "FOLD", "CLEAR", "REBET", "HINT"} & ann.live()
        await ann.press("d")
        assert not ledger.entries()
        await ann.press("2", "2", "d")
        await ann.sees("BET 20 or FOLD", "flush, ace high", "Balance 1,000 (30 in play)")
        assert {"BET", "FOLD"} <= ann.live() and not {"DEAL", "OPTIONS"} & ann.live()
        assert "K♣" in ann.log and "♦" not in ann.text + ann.log  # only the upcard is shown
        await ann.press("h")
        await ann.sees("The best play is to BET", "163,185")
        await ann.press("escape", "b")
        await ann.sees("YOU WIN  +110", "pair, kings", "Balance 1,110")
        assert "the bet 5 to 1 for flush" in ann.log and "You win 110" in ann.log
    assert ledger.account("Ann").balance == 1110
    ledger.audit()


async def test_fold_clear_and_rebet_by_mouse(ledger, decks):
    decks += RAGS + PAIR, RAGS + NOTHING
    async with sit(ledger, "caribbean") as ann:
        await ann.click("100", "CLEAR")
        assert "DEAL" not in ann.live()
        await ann.click(" 25 ", "DEAL", "FOLD")
        await ann.sees("YOU FOLD  -25", "pair, kings")
        assert "Dealer: K♦ K♣ 6♠ 5♠ 3♦" in ann.log.replace("K♣ K♦", "K♦ K♣")
        await ann.click("REBET", "DEAL", " BET ")
        await ann.sees("DEALER DOES NOT QUALIFY  +25")
    assert [entry.payoffs[0] for entry in ledger.entries()] == [25, -25]


async def test_the_ante_stays_within_the_limits_and_the_balance(ledger):
    ledger.cash_out("Ann", 670)
    async with sit(ledger, "caribbean", rules=caribbean.Rules(max_ante=120)) as ann:
        await ann.press("4", "3")
        assert "The highest ante is 120" in ann.log
        await ann.press("2", "2", "1")
        assert "That takes 333 chips with the bet to come, and you have 330" in ann.log
        await ann.press("d")
        assert ann.hand.antes == (110,)


async def test_a_low_balance_brings_the_buy_in_prompt(ledger, decks):
    ledger.cash_out("Ann", 995)
    decks.append(RAGS + PAIR)
    async with sit(ledger, "caribbean") as ann:
        await ann.press("1", "d", "b")
        await ann.sees("Buy in", "You have 2 free chips, and the next hand needs 3")
        await ann.press("escape", "r")  # turned down, it comes again
        await ann.type("0")
        await ann.press("enter")
        await ann.sees("must be a whole number from 1 to")
        await ann.type("2,500")
        await ann.click("Enter BUY IN")
        await ann.sees("Balance 2,502")


async def test_pages_follow_the_rules_in_force(ledger):
    table = caribbean.Paytable(royal_flush=777)
    rules = caribbean.Rules(paytable=table, min_ante=5, max_ante=50, max_payout=4321)
    async with sit(ledger, "caribbean", rules=rules) as ann:
        await ann.click("PAYOFF")
        await ann.sees("777 to 1", "4,321")
        await ann.click("CLOSE", "RULES")
        edges = [f"{float(caribbean.analyze(rules, ante).house_edge):.3%}" for ante in (5, 50)]
        await ann.sees("Ante from 5 to 50", *edges)
        await ann.click("CLOSE", "VERSION")
        await ann.sees(pf.__version__, pf.backend())
        await ann.click("CLOSE", "GAMELOGS")
        await ann.sees("No hands yet")
        await ann.click("CLOSE")
        await ann.pilot.click(offset=await ann.find("EXIT"))
        await ann.until(lambda: ann.app.return_code == 0)
    async with sit(ledger, "caribbean") as ann:
        await ann.sees("ante 5 to 50")


async def test_side_bets_and_the_meter(ledger, decks):
    decks.append("9h 8h 7h 6h 5h " + NOTHING)
    async with sit(ledger, "caribbean") as ann:
        await ann.press("o", "up", "right", "up", "space", "enter", "2", "j")
        await ann.click("─5+1─")
        await ann.press("d")
        await ann.sees("Jackpot 10,000", "(21 in play)")  # 55% of a chip does not show
        await ann.press("f")
        await ann.sees("Jackpot 10,000")
    assert ledger.account("Ann").balance == 1000 - 5 + (1000 - 1) + 5 * 200


@pytest.mark.parametrize(
    ("least", "most", "chips"),
    [
        (1, 200, [1, 5, 25, 100]),
        (7, 7, [7]),
        (10, 99, [10, 25]),
        (1, 10**6, [1, 100, 10**4, 10**6]),
    ],
)
def test_the_chips_suit_the_limits(least, most, chips):
    assert Stud("Ann", caribbean.Rules(min_ante=least, max_ante=most)).chips == chips
