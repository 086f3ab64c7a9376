"""A ledger with something of every kind in it, made as a room would make it."""

import poker_fast as pf
from poker_fast import caribbean, fair, pineapple
from poker_fast.ledger import house_shares

CASH, STUD = "room/main/table/cash", "room/main/table/stud"
POOL = "room/main/tournament/Friday"


def begin(ledger, table, hand, names, accounts=None, money=True):
    accounts = names if accounts is None else accounts
    reveal = fair.Shuffle().reveal()
    return ledger.dealer.begin_hand(
        table, hand.game, names, accounts, hand.to_json(), reveal, money=money
    )


def settle(ledger, entry, hand, actions, accounts=None, money=True):
    for action in actions:
        hand.apply(action)
    shares = house_shares(hand, entry.names, entry.names if accounts is None else accounts)
    ledger.dealer.settle_hand(entry, hand.to_json(), hand.payoffs(), shares if money else {})


def heads_up():
    """After a fold, the first seat has won 5 chips from the second."""
    return pineapple.Hand(pineapple.Rules(big_blind=10), [60, 60])


def raked():
    """After a fold, the second seat has lost 5 chips, the first has won 3, and the rake is 2."""
    rake = pineapple.Rake(percent=20, no_flop_no_drop=False)
    return pineapple.Hand(pineapple.Rules(big_blind=10, rake=rake), [60, 60])


def stud():
    """On a bet, the first seat's flush wins 110, and a jackpot of 50 for a stake of 1."""
    rules = caribbean.Rules(progressive=caribbean.Progressive(cost=1, flush=50))
    deck = pf.Deck.stacked("2h5h8hJhKh 2c3d6s8dTc 9c9d3s4s7c")
    return caribbean.Round(rules, [10, 10], deck, progressive=[True, True])


def fill(ledger):
    """Leaves ann with 1,140 chips, bo with 507, and a hand in play."""
    dealer = ledger.dealer
    ledger.buy_in("ann", 1000)
    ledger.buy_in("bo", 500, key="card-1")
    with ledger.transaction():
        dealer.claim("main")
        dealer.write_rows([(CASH, "seats", True), (POOL, "over", False)])
        dealer.append_feeds([(CASH, 3, "three events")])
        for name in "ann", "bo":
            dealer.hold(name, CASH, 60)
        slow, hand = begin(ledger, STUD, stud(), ["ann", "bot", "Dealer"], ["ann"]), raked()
        settle(ledger, begin(ledger, CASH, hand, ["bo", "ann"]), hand, ["fold"])
        dealer.transfer("ann", POOL, 10, table=POOL, reason="buy-in")
        dealer.charge("ann", 1, account="fees", table=POOL, reason="fee")
        hand = heads_up()
        entry = begin(ledger, "room/main/table/Friday#1", hand, ["ann", "bo"], money=False)
        settle(ledger, entry, hand, ["fold"], money=False)
        dealer.transfer(POOL, "bo", 10, table=POOL, reason="prize")
        settle(ledger, slow, stud(), ["bet", "fold"], ["ann"])
        dealer.void_hand(begin(ledger, CASH, hand := raked(), ["ann", "bo"]), hand.to_json())
        begin(ledger, CASH, raked(), ["ann", "bo"])
    ledger.correct("ann", -3, reason="=paid twice", key="ticket-9")
    ledger.cash_out("bo", 6)
    return ledger
