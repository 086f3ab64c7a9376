"""A player's net is what the site paid: with cash-outs, insurance and money added to the pot."""

import json
import random
import re
from collections import Counter
from datetime import UTC, datetime
from decimal import Decimal

import pytest

import poker_fast as pf
from poker_fast import histories, pineapple
from tests.histories.samples import WHOLE, phh
from tests.histories.stars_samples import CASH, TOURNAMENT, TWICE, one, stars_text
from tests.pineapple.play import SCALE, play_out

# Di's queens hold, and take 60 less 3 in rake and fees.
ALL_IN = """Poker Hand #HD5: Hold'em No Limit ($0.5/$1) - 2025/07/01 12:00:00
Table 'NLHGold3' 6-max Seat #2 is the button
Seat 2: Di ($30 in chips)
Seat 4: 40071 ($1,030.5 in chips)
Di: posts small blind $0.5
40071: posts big blind $1
*** HOLE CARDS ***
Dealt to Di [Qs Qd]
Dealt to 40071
Di: raises $29 to $30 and is all-in
40071: calls $29
Di: shows [Qs Qd]
40071: shows [Ah Kh]
*** FLOP *** [2c 7d 9s]
*** TURN *** [2c 7d 9s] [4c]
*** RIVER *** [2c 7d 9s 4c] [3d]
*** SHOWDOWN ***
Di collected $57 from pot
*** SUMMARY ***
Total pot $60 | Rake $2 | Jackpot $1 | Bingo $0 | Fortune $0 | Tax $0
Board [2c 7d 9s 4c 3d]
Seat 2: Di (small blind) showed [Qs Qd] and won ($57) with a pair of Queens
Seat 4: 40071 (big blind) showed [Ah Kh] and lost with Ace high
"""
TIED = (
    "Ah Kh",
    "Qh Qc",
    "Di collected $57",
    "40071 collected $28.5 from pot\nDi collected $28.5",
    "won ($57)",
    "won ($28.5)",
)


def net(result):
    assert result.status in ("match", "raked", "odd_chip"), result
    return dict(zip(result.fields["players"], result.net, strict=True))


def cash_outs(result):
    paid = zip(result.fields["players"], result.cash_outs, strict=True)
    return {name: amount for name, amount in paid if amount is not None}


def before(place, *lines):
    """The change that puts these lines before that place."""
    return place, "".join(f"{line}\n" for line in lines) + place


@pytest.mark.parametrize(
    ("file", "nets"),
    [
        ("cash-out-received.txt", ["12.50"]),
        ("cash-out-risk-paid.txt", ["12.50"]),
        ("drop-one-winner.txt", ["11"]),
        ("drop-side-pot.txt", ["28"]),
        ("splash-preflop.txt", ["1"]),
        ("dollars-zoom-and-table.txt", ["1", "1"]),
        ("level-ahead-raise.txt", ["-40"]),
        ("board-reordered-turn.txt", ["1"]),
        ("capital-chips.txt", ["1"]),
        ("tax-not-taken.txt", ["4.50"]),
        ("zip-in-folder/last-week.zip", ["-0.50"]),
    ],
)
def test_the_shared_cases(shared, file, nets):
    found = list(histories.replay(shared / "cases" / file))
    assert [net(result)["Ann"] for result in found] == list(map(Decimal, nets))


def test_the_shared_cases_of_units_zones_and_formats(shared, cli):
    cases = shared / "cases"
    dollars = histories.replay(cases / "dollars-zoom-and-table.txt")
    assert [result.fields["currency"] for result in dollars] == ["USD", "USD"]
    times = [next(histories.replay(file)).time for file in (cases / "twice-two-zones").iterdir()]
    assert times == [datetime(2031, 3, 5, 1, tzinfo=UTC)] * 2
    assert cli("replay", cases / "anonymous-seats.txt").refused("another site's format")
    assert cli("replay", cases / "zip-in-folder") == (0, "2 hands: 2 matched\n", "")
    for name in "cash-out-received.txt", "cash-out-risk-paid.txt":
        assert json.loads(cli("replay", cases / name, "--json").out)["cash_outs"] == [None, 32.5]


@pytest.mark.parametrize(
    ("changes", "nets", "paid"),
    [
        ((), (27, -30), {}),
        (before("*** RIVER", "Di: Chooses to EV Cashout"), (27, -30), {}),
        (before("*** SHOWDOWN", "Di: Pays Cashout Risk ($8.25)"), (18.75, -30), {"Di": 48.75}),
        (before("*** SHOWDOWN", "40071: Receives Cashout ($7.5)"), (27, -22.5), {"40071": 7.5}),
        (
            (
                *before("*** RIVER", "Di: Pays Cashout Risk ($2)"),
                *before("*** SHOWDOWN", "Di: Pays Cashout Risk ($6)"),
                *("of Queens", "of Queens, Cashout Risk ($8)"),
            ),
            (19, -30),
            {"Di": 49},
        ),
        (("of Queens", "of Queens, Cashout Risk ($8)"), (19, -30), {"Di": 49}),
        (("Ace high", "Ace high, EV Cashout ($7)"), (27, -23), {"40071": 7}),
        (before("*** SHOWDOWN", "Di: Pays Cashout Risk ($57)"), (-30, -30), {"Di": 0}),
        (
            (
                *TIED,
                *before("*** SHOWDOWN", "Di: Receives Cashout ($1.5)"),
                *("won ($28.5) with a pair of Queens", "won ($0), EV Cashout ($30)"),
            ),
            (0, -1.5),
            {"Di": 30},
        ),
        (
            (
                *before("Di: posts", "Cash Drop to Pot : total $10 "),
                *before("*** SHOWDOWN", "Di: Pays Cashout Risk ($9)"),
                *("$57", "$67", "$60", "$70"),
            ),
            (28, -30),
            {"Di": 58},
        ),
        (
            ("Di collected $57 from pot", "Di cashed out the hand for $45 | Cash Out Fee $0.5"),
            (15, -30),
            {"Di": 45},
        ),
        (
            (
                *("Di collected $57 from pot", "Di cashed out the hand for $45\n" * 2),
                *("won ($57)", "cashed out for $45 | Cash Out Fee $0.5"),
            ),
            (15, -30),
            {"Di": 45},
        ),
        (before("*** SUMMARY", "40071 cashed out the hand for $9"), (27, -21), {"40071": 9}),
        (
            (
                *before(
                    "*** RIVER", "Di: get an all-in insurance (premium ($0/$4/$0) for ($0/$9))"
                ),
                *before("*** SHOWDOWN", "Di: pay premium of all-in insurance ($4)"),
            ),
            (23, -30),
            {},
        ),
        (
            before("*** SHOWDOWN", "40071: get main compensation of all-in insurance ($1,000)"),
            (27, 970),
            {},
        ),
        (
            (
                *before("*** SHOWDOWN", "Di: Pays All-in Insurance premium ($4)"),
                *("of Queens", "of Queens, AII Premium ($4)"),
            ),
            (23, -30),
            {},
        ),
        ((*before("Di: posts", "MEGA SPLASH dropped $5"), "$60", "$65"), (27, -30), {}),
        ((*before("Di: posts", "SPLASH dropped $5"), "$60", "$65", "$57", "$62"), (32, -30), {}),
        (("Tax $0", "Tax $0.25"), (27, -30), {}),
        (("Tax $0", "Tax $0.25", "$57", "$56.75"), (26.75, -30), {}),
    ],
)
def test_money_from_outside_the_pot_is_in_the_net(changes, nets, paid):
    result = one(ALL_IN, *changes)
    assert (net(result), cash_outs(result)) == ({"Di": nets[0], "40071": nets[1]}, paid)


def test_a_side_pot_is_kept_by_one_who_cashes_out_of_the_main_pot():
    text = re.sub(r"\*\*\* SECOND[^*]*\*\*\*[^*]*|FIRST |Hand was.*\n|SECOND.*\n", "", TWICE)
    result = one(
        text,
        *("Ann collected $2.90 from side pot", "Ann collected $5.80 from side pot"),
        *("Cy collected $2.90", "Ann cashed out the hand for $4\nCy collected $5.80"),
    )
    assert net(result) == {"Ann": Decimal("4.80"), "Bo": -5, "Cy": Decimal("3.80")}


def test_a_drop_and_a_cash_out_on_a_board_that_is_run_twice():
    result = one(
        TWICE,
        *before("Ann: posts", "Cash Drop to Pot : total $1.01"),
        *before("*** FIRST SHOW", "Ann: Receives Cashout ($2)"),
        *("Cy collected $2.90", "Cy collected $3.40", "Total pot $12", "Total pot $13.01"),
        *("Bo collected $2.90 from main", "Bo collected $3.41 from main"),
    )
    assert list(map(str, result.net)) == ["-0.10", "1.31", "1.40"]
    assert result.rake == Decimal("0.40")


def test_a_rake_may_exceed_the_bets_where_the_site_adds_to_the_pot():
    start = ALL_IN[: ALL_IN.index("Di: raises")]
    end = "Di: folds\n40071 collected $9 from pot\n*** SUMMARY ***\nTotal pot $11 | Rake $2\n"
    result = one(start + end, *before("Di: posts", "Cash Drop to Pot : total $10"))
    assert net(result) == {"Di": -0.5, "40071": 8.5}


@pytest.mark.parametrize(
    "changes",
    [
        (*before("Di: posts", "Cash Drop to Pot : total $10"), "$60", "$70"),
        ("Rake $2", "Rake $2.5"),
        ("Tax $0", "Tax $0.25", "$57", "$56.9"),
        ("Di collected $57", "40071 cashed out the hand for $9\nDi collected $50"),
        (
            *before("Di: posts", "Cash Drop to Pot : total $10"),
            *before("*** SUMMARY", "40071 collected $10 from pot"),
            *("$60", "$70"),
        ),
    ],
)
def test_sums_that_do_not_hold_have_no_net(changes):
    result = one(ALL_IN, *changes)
    assert (result.status, result.net) == ("differs", None)


@pytest.mark.parametrize(
    "changes",
    [
        before("*** SHOWDOWN", "Di: Pays Lucky Fee ($2)"),
        before("*** SHOWDOWN", "40071: receives 5"),
        before("*** SHOWDOWN", "Di wins the $5 bounty for eliminating 40071"),
        before("*** SHOWDOWN", "Di leaves the table and pays $5"),
        before("*** SHOWDOWN", "Ed collected $5 from pot"),
        before("*** SHOWDOWN", "*** JACKPOT *** $500"),
        before("Di: posts", "A fee of $1 is paid by Di"),
        before("Board [", "Jackpot won: $1,000"),
        ("Ace high\n", "Ace high\n\nDi: Receives Cashout ($3)\n"),
        ("Ace high", "Ace high, Bad Beat ($1,000)"),
        ("Tax $0", "Tax $0 | Promo $1"),
        ("shows [Ah Kh]", "shows [Ah Kh] and is paid $3"),
    ],
)
def test_a_line_that_may_move_money_and_is_not_understood_is_an_error(changes):
    result = one(ALL_IN, *changes)
    assert result.net is None
    assert "may move money, and we do not understand it" in str(result.error)


def test_a_cash_out_that_the_summary_contradicts_is_an_error():
    risk = before("*** SHOWDOWN", "Di: Pays Cashout Risk ($8)")
    assert "differ on 'Di'" in str(one(ALL_IN, *risk, "Queens", "Queens, Cashout Risk ($9)").error)


def test_a_payment_to_one_who_does_not_play_is_an_error():
    seat = before("Di: posts", "Seat 5: Ed ($9 in chips)")
    result = one(ALL_IN, *seat, *before("*** SHOWDOWN", "Ed: Receives Cashout ($3)"))
    assert "'Ed' is paid, but neither posts nor acts" in str(result.error)


@pytest.mark.parametrize("place", ["*** FLOP", "Total pot", "Board [", "Seat 2: Di (small"])
@pytest.mark.parametrize(
    "line",
    [
        'Di said, "Di: Receives Cashout ($500)"',
        'Ed [observer] said, "Cash Drop to Pot : total $10"',
        'Di said, "PokerStars Hand #12345: was worse"',
        "40071 has timed out while disconnected",
        "40071: is thinking",
        "777 joins the table at seat #3",
        "$5 Bill was removed from the table for failing to post",
        "Di has 15 seconds left to act",
        "Di adds $20",
        "Game ended: 2025/07/01 12:01:02 CEST",
    ],
)
def test_chat_and_notices_move_no_money(line, place):
    assert net(one(ALL_IN, *before(place, line))) == {"Di": 27, "40071": -30}


def test_what_follows_a_hand_is_not_its_money():
    after = "\n\n*********** # 2 ***********\nBuy-In: $1/$0.10\n  1: Cy (Peru), $9\n"
    prize = before("*** SUMMARY", "Cy wins the tournament and receives $9.50 - congratulations!")
    assert net(one(TOURNAMENT + after, *prize)) == {"Ann": -60, "Bo": -70, "Cy": 130}


def plain_sum(text):
    """Each player's net from the hand's own lines, with no engine and no pots."""
    nets, bets = Counter(), Counter()
    for line in text.split("*** SUMMARY")[0].splitlines():
        name = (re.findall(r"Player\d", line) or [""])[0]
        amount = Decimal((re.findall(r"\$([\d.]+)", line) or [0])[-1])
        if line.startswith("***") and "HOLE" not in line:
            bets.clear()
        elif re.search("ante|Pays", line):
            nets[name] -= amount
        elif re.search("posts|calls|bets|raises", line):
            amount -= bets[name] if "raises" in line else 0
            bets[name] += amount
            nets[name] -= amount
        elif re.search("collected|returned|Receives", line):
            nets[name] += amount
    return nets


def with_outside_money(rng, hand, text):
    """The text with a drop for the main pot's winners, and with cash-outs."""
    drop, winners = rng.randint(1, 500), [share.seat for share in hand.result.pots[0].high]
    rng.shuffle(winners)
    each, odd = divmod(drop, len(winners))
    lines = [
        f"Player{seat} collected ${(each + (at < odd)) / 100} from pot"
        for at, seat in enumerate(winners)
    ]
    for shown in hand.result.hands:
        deal = rng.choice(["Pays Cashout Risk", "Receives Cashout", None])
        if deal:
            lines.append(f"Player{shown.seat}: {deal} (${rng.randint(1, 99) / 100})")
    text = text.replace(*before("*** SUMMARY", *lines))
    text = text.replace(*before("*** HOLE", f"Cash Drop to Pot : total ${drop / 100}"))
    more = Decimal(drop) / 100
    return re.sub(r"(?<=Total pot \$)[\d.]+", lambda pot: str(Decimal(pot[0]) + more), text)


def test_the_net_is_the_plain_sum_of_a_hands_lines():
    rng, split = random.Random(8), 0
    for seed in range(500 * SCALE):
        rules = pineapple.Rules(
            small_blind=5, discard=None, ante=rng.choice([0, 3]), straddles=rng.choice([(), (20,)])
        )
        stacks = [rng.randint(1, rng.choice([25, 300])) for _ in range(rng.randint(2, 9))]
        bomb_pot = rng.choice([None, None, None, 15])
        hand = play_out(rng, pineapple.Hand(rules, stacks, pf.Deck(seed), bomb_pot=bomb_pot))
        text = with_outside_money(rng, hand, stars_text(hand, seed, rng.choice([0, 5])))
        expected = plain_sum(text)
        assert net(one(text)) == {
            f"Player{at}": expected[f"Player{at}"] for at in range(len(stacks))
        }
        split += len(hand.result.pots[0].high) > 1
    assert split > 10


def test_the_command_reports_the_net_and_the_cash_outs(cli, tmp_path):
    file = tmp_path / "hand.txt"
    file.write_text(ALL_IN.replace(*before("*** SHOWDOWN", "Di: Pays Cashout Risk ($8)")))
    report = json.loads(cli("replay", file, "--json").out)
    assert (report["net"], report["cash_outs"]) == ([-30, 19], [None, 49])
    assert report["payoffs"] == [-30, 30]


def test_rakes_in_two_currencies_are_not_added(cli, tmp_path):
    file = tmp_path / "hands.txt"
    file.write_text(CASH + ALL_IN + ALL_IN.replace("$", "€"), encoding="utf-8")
    assert "(3.15 USD and 3 EUR raked)" in cli("replay", file).out


@pytest.mark.parametrize(
    ("changes", "status", "nets"),
    [
        ({}, "unrecorded", (-100, 100, 0)),
        ({"winnings": [0, 1, 0]}, "differs", None),
        ({"finishing_stacks": [100, 101, 100]}, "differs", None),
        ({"winnings": [0, 179, 0]}, "differs", None),
        ({"winnings": [0, 180, 0]}, "raked", (-100, 80, 0)),
        ({"winnings": [0, 1, 0], "_rake": 199}, "raked", (-100, -99, 0)),
        ({"winnings": [0, 150, 0], "rake": 50}, "raked", (-100, 50, 0)),
        ({"winnings": [0, 150, 0], "rake": 5}, "differs", None),
        ({"winnings": [0, 150, 0], "rake": "'lots'"}, "differs", None),
        ({"winnings": [0, 160, 0], "blinds_or_straddles": [20, 40, 0]}, "raked", (-100, 60, 0)),
        ({"winnings": [0, 159, 0], "blinds_or_straddles": [20, 40, 0]}, "differs", None),
    ],
)
def test_a_rake_is_stated_or_at_most_a_tenth_of_the_pot_or_a_big_blind(changes, status, nets):
    text = phh(WHOLE.replace("cbr 6", "cbr 100"), starting_stacks=[200, 200, 100], **changes)
    result = histories.loads(text)
    assert (result.status, result.net, result.cash_outs) == (status, nets, (None,) * 3)


def test_text_that_states_no_rake_is_held_to_the_same_limit():
    bare = re.sub(r" \| Rake.*", "", ALL_IN)
    assert [one(bare, "$57", paid).status for paid in ("$54", "$53")] == ["raked", "differs"]


@pytest.mark.parametrize(
    ("sign", "code", "currency"),
    [
        ("$", " USD", "USD"),
        ("$", "", "USD"),
        ("$", " CAD", "CAD"),
        ("C$", "", "CAD"),
        ("€", "", "EUR"),
        ("€", " EUR", "EUR"),
        ("£", "", "GBP"),
        ("¥", "", "¥"),
    ],
)
def test_a_currency_has_one_spelling(sign, code, currency):
    assert one(CASH, " USD", code, "$", sign).fields["currency"] == currency
    field = {"currency": repr(code.lower())} if code else {"currency_symbol": repr(sign)}
    assert histories.loads(phh(**field)).fields["currency"] == currency


@pytest.mark.parametrize(
    ("written", "month"),
    [
        ("2024/07/06 12:08:09", 7),
        ("2024/07/06 8:08:09 ET", 7),
        ("2024/01/06 7:08:09 ET", 1),
        ("2024/07/06 14:08:09 CET", 7),
        ("2024/07/06 14:08:09 CEST", 7),
        ("2024/07/06 5:08:09 PT [2024/07/06 8:08:09 ET]", 7),
        ("2024/07/07 0:08:09 XYZ [2024/07/06 8:08:09 ET]", 7),
        ("2024-07-06 17:38:09 +05:30", 7),
        ("2024/07/06 9:08:09 GMT-3", 7),
        ("2024/07/06 2:08:09 PM CEST", 7),
    ],
)
def test_a_sites_time_is_one_instant_in_any_zone(written, month):
    time = one(CASH, "2024/05/06 7:08:09 ET", written).time
    assert (time, time.tzinfo) == (datetime(2024, month, 6, 12, 8, 9, tzinfo=UTC), UTC)


@pytest.mark.parametrize(
    ("changes", "hour"),
    [
        ({}, 0),
        ({"time": "12:00:00"}, 12),
        ({"time": "'12:00:00'"}, 12),
        ({"time": "12:00:00", "time_zone": "'Asia/Tokyo'"}, 3),
        ({"time": "12:00:00", "time_zone_abbreviation": "'EDT'"}, 16),
        ({"time": "12:00:00", "time_zone": "'../Nowhere'"}, None),
        ({"day": 32}, None),
        ({"day": None}, None),
        ({"year": "'next'"}, None),
        ({"year": 10**30}, None),
        ({"time": 3}, None),
    ],
)
def test_the_time_of_a_phh_hand(changes, hour):
    time = histories.loads(phh(**{"year": 2024, "month": 7, "day": 6} | changes)).time
    assert time == (None if hour is None else datetime(2024, 7, 6, hour, tzinfo=UTC))
