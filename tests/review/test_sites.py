"""A net is what the site paid, in one unit for one currency, in order of time."""

import io
import random
import zipfile
from decimal import Decimal
from itertools import accumulate

import pytest

import poker_fast as pf
from poker_fast import review
from tests.histories.stars_samples import CASH
from tests.review.hands import of_text

STEAL = """Poker Hand #RC{number}: Hold'em No Limit ($0.01/$0.02) - {time}
Table 'Rush{table}' 6-max Seat #1 is the button
Seat 1: Hero ($2 in chips)
Seat 2: {villain} ($2 in chips)
Hero: posts small blind $0.01
{villain}: posts big blind $0.02
*** HOLE CARDS ***
Dealt to Hero [{cards}]
Dealt to {villain}\x20
{play}
*** SUMMARY ***
Total pot ${pot} | Rake $0


"""
WIN = """Hero: raises $0.04 to $0.06
{villain}: folds
Uncalled bet ($0.04) returned to Hero
Hero collected $0.04 from pot"""
FOLD = """Hero: folds
Uncalled bet ($0.01) returned to {villain}
{villain} collected $0.02 from pot"""

# Hero's queens are all-in on the turn against nine outs, for a pot of 10 less a rake of 0.50.
ALL_IN = """Poker Hand #HD7: Hold'em No Limit ($0.05/$0.1) - 2030/01/02 03:04:05
Table 'Mira' 6-max Seat #1 is the button
Seat 1: Hero ($5 in chips)
Seat 2: 9f2e ($5 in chips)
Hero: posts small blind $0.05
9f2e: posts big blind $0.1
{drop}*** HOLE CARDS ***
Dealt to Hero [Qs Qd]
Hero: calls $0.05
9f2e: checks
*** FLOP *** [Jh 8h 2c]
9f2e: checks
Hero: checks
*** TURN *** [Jh 8h 2c] [Ks]
9f2e: bets $4.9 and is all-in
Hero: calls $4.9 and is all-in
9f2e: shows [4h 3h]
Hero: shows [Qs Qd]
{choice}*** RIVER *** [Jh 8h 2c Ks] [{river}]
{settlement}*** SHOWDOWN ***
{winner} collected ${won} from pot
*** SUMMARY ***
Total pot ${pot} | Rake $0.5
"""


def steal(number, time, wins=True, villain="c41d", table=1, cards="Ah 9c"):
    play, pot = (WIN, "0.04") if wins else (FOLD, "0.02")
    return STEAL.format(**{**locals(), "play": play.format(villain=villain)})


def all_in(**changes):
    usual = {"drop": "", "choice": "", "settlement": "", "river": "6c", "winner": "Hero"}
    return of_text(ALL_IN.format(**usual | {"won": 9.5, "pot": 10} | changes), "Hero")


def nets(report):
    return [net for _, net, _ in report.graph[1:]]


@pytest.mark.parametrize(
    ("case", "hands", "net"),
    [
        ("cash-out-received.txt", 1, "12.50"),
        ("cash-out-risk-paid.txt", 1, "12.50"),
        ("drop-one-winner.txt", 1, "11"),
        ("drop-side-pot.txt", 1, "28"),
        ("splash-preflop.txt", 1, "1"),
        ("dollars-zoom-and-table.txt", 2, "2"),
        ("newest-first.txt", 3, "0"),
        ("twice-two-zones", 1, "1"),
        ("zip-in-folder", 2, "0.50"),
        ("level-ahead-raise.txt", 1, "-40"),
        ("board-reordered-turn.txt", 1, "1"),
        ("capital-chips.txt", 1, "1"),
        ("tax-not-taken.txt", 1, "4.50"),
    ],
)
def test_anns_net(shared, case, hands, net):
    report = review.report(shared / "cases" / case, "Ann")
    assert (report.hands, report.net, report.others) == (hands, Decimal(net), ())
    assert report.left_out == ({"duplicate": 1} if case == "twice-two-zones" else {})
    if case.startswith("cash-out"):
        assert (report.luck, report.all_ins, report.hidden_all_ins) == (0, 0, 0)
    if case == "newest-first.txt":
        assert nets(report) == [1, Decimal("0.50"), 0]


def test_anonymous_seats_are_another_sites(shared):
    with pytest.raises(pf.PokerError, match="another site's format"):
        review.report(shared / "cases" / "anonymous-seats.txt", "Ann")


def test_a_cash_out_is_what_was_paid_and_no_luck():
    assert all_in().luck == pytest.approx(9.5 * 9 / 44)
    choice = "Hero: Chooses to EV Cashout\n"
    won = all_in(choice=choice, settlement="Hero: Pays Cashout Risk ($2.02)\n")
    settlement = "Hero: Receives Cashout ($7.48)\n"
    lost = all_in(choice=choice, settlement=settlement, river="6h", winner="9f2e")
    for report in won, lost:
        assert (report.net, report.luck, report.all_ins) == (Decimal("2.48"), 0, 0)


def test_money_that_the_site_adds_to_the_pot_is_in_the_net_and_in_the_luck():
    drop = {"drop": "Cash Drop to Pot : total $1\n", "won": 10.5, "pot": 11}
    won, lost = all_in(**drop), all_in(**drop, river="6h", winner="9f2e")
    assert (won.net, won.luck) == (Decimal("5.50"), pytest.approx(10.5 * 9 / 44))
    assert (lost.net, lost.luck) == (-5, pytest.approx(-10.5 * 35 / 44))


def test_the_hero_is_the_one_who_is_dealt_cards_even_at_a_showdown():
    assert of_text(CASH, None).player == "Cy"
    with pytest.raises(pf.PokerError, match=r"several players' views.*'Cy', 'Bo'"):
        of_text(CASH + "\n\n" + CASH.replace("Dealt to Cy [As Ks]", "Dealt to Bo [7h 7d]"), None)


def test_one_currency_is_one_unit():
    report = of_text(CASH + "\n\n" + CASH.replace(" USD", "").replace("#101", "#102"), "Bo")
    assert (report.unit, report.net, report.others) == ("USD", Decimal("2.80"), ())


def test_archives_of_overlapping_files_with_the_newest_hand_first(tmp_path):
    rng = random.Random(1)
    wins = [rng.random() < 0.4 for _ in range(60)]
    # Two hands start in each second, and the numbers grow by a digit.
    times = [f"2030/01/02 03:04:{at // 2:02}" for at in range(60)]
    for name, hands in {"a": range(25, 60), "b": range(40)}.items():
        with zipfile.ZipFile(tmp_path / f"{name}.zip", "w") as archive:
            for table in range(3):
                texts = [
                    steal(at + 71, times[at], wins[at], f"{name}{at}", table)
                    for at in hands[::-1]
                    if at % 3 == table
                ]
                archive.writestr(f"GG {table}.txt", "".join(texts + texts[:1]))
    report = review.report(tmp_path)
    assert nets(report) == [*accumulate(Decimal("0.02" if won else "-0.01") for won in wins)]
    assert (report.player, report.left_out) == ("Hero", {"duplicate": 15 + 6})


def test_times_are_compared_across_zones():
    files = [
        io.StringIO(steal(1, "2030/01/02 16:00:00 ET", wins=False)),
        io.StringIO(steal(2, "2030/01/02 21:00:00 CET")),
    ]
    assert nets(review.report(files)) == [Decimal("0.02"), Decimal("0.01")]


@pytest.mark.parametrize(
    ("other", "hands"),
    [
        ({}, 1),
        ({"time": "2030/01/02 11:00:00"}, 1),
        ({"time": "2030/01/01 21:00:00 PT", "villain": "77ab"}, 1),
        ({"number": 6}, 2),
        ({"table": 2}, 2),
        ({"cards": "Ah 9d"}, 2),
        ({"wins": False}, 2),
        ({"time": "2030/02/02 03:00:00"}, 2),
    ],
)
def test_a_sites_hand_is_known_by_its_number_unless_the_records_conflict(other, hands):
    first = {"number": 5, "time": "2030/01/02 03:00:00"}
    texts = steal(**first), steal(**first | other)
    assert (
        review.report(map(io.StringIO, texts)).hands == of_text("".join(texts), None).hands == hands
    )
