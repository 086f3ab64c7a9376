"""What the server works out so that a page needs no rule, and the host's forms."""

from dataclasses import fields

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast._games import GAMES
from poker_fast.web import _forms
from poker_fast.web.games import PRESENTERS, ofc_rows
from tests.web.playing import refusal, seat

pytestmark = pytest.mark.unsanitized

RULES = [
    pineapple.Rules(big_blind=10, betting=pineapple.FixedLimit(10, 20, cap=None), discard=None),
    pineapple.Rules(betting=pineapple.SpreadLimit(2, 9, cap=3, uncapped_heads_up=True), ante=1),
    pineapple.Rules(betting=pineapple.PotLimit(min_bet=4), straddles=(4, 8), max_runs=3),
    pineapple.Rules(high_low=True, rake=pineapple.Rake(percent="4.5", cap=3), discard="showdown"),
    caribbean.Rules(paytable=caribbean.Paytable(flush=6), max_payout=500),
    caribbean.Rules(progressive=caribbean.Progressive(flush="1%", straight=7, contribution="7.5")),
    ofc.Rules(middle="deuce", repeat="classic", rake=ofc.Rake(5, 10), royalties=ofc.RUSSIAN),
    ofc.Rules(jokers=2, progressive=True, repeat_middle=True),
]
ONLY_IN_A_FILE = [
    pineapple.Rules(rake=pineapple.Rake(percent=5, cap={2: 1, 5: 3})),
    ofc.Rules(royalties=ofc.AMERICAN.changed(bottom={"flush": 5})),
]


def extras(hand, seat=None, names=()):
    seen = hand.view(hand.player if seat is None else seat).to_dict()
    return PRESENTERS[hand.game].extras(
        {"view": seen, "rules": seen["rules"], "names": names}, None
    )


def test_the_form_has_every_rule():
    for name, game in GAMES.items():
        offered = {one.name.partition(".")[0] for one in PRESENTERS[name].FIELDS}
        assert offered == {one.name for one in fields(game.rules)}


def test_the_host_opens_a_table_under_any_rules(server):
    host = server.host
    for number, rules in enumerate(RULES + ONLY_IN_A_FILE):
        game, table = type(rules).__module__.split(".")[1], f"T{number}"
        values = _forms.values_of(GAMES[game], rules.to_dict())
        assert bool(values["rules_file"]) == (rules in ONLY_IN_A_FILE)
        host.ask("open", table=table, game=game, values=values)
        assert host.ask("watch", table=table)["view"]["rules"] == rules.to_dict()
        host.ask("unwatch", table=table)
        assert host.ask("settings", table=table)["values"].items() >= values.items()
        assert {one["kind"] for one in host.ask("rules", table=table)["sections"]} == {
            "rules",
            "pays",
        }
    for form in host.ask("forms")["games"]:
        defaults = {one["name"]: one["default"] for one in form["rules"] + form["table"]}
        host.ask("open", table=form["title"], game=form["game"], values=defaults)
    for values, words in [
        ({"blinds": 5}, "no setting 'blinds'"),
        ({"small_blind": 5}, "above the big blind"),
        ({"chairs": True}, "Chairs cannot be True"),
        ({"straddles": [None]}, "cannot be left empty"),
        ({"rules_file": "ante = "}, "bad TOML"),
        ({"bots": 10}, "bots"),
    ]:
        assert words in refusal(host, "open", table="Bad", game="pineapple", values=values)
    assert len(host.ask("lobby")["tables"]) == 13


def test_the_host_changes_what_is_given_and_no_more(server):
    host = server.host
    host.ask("open", table="T", game="pineapple", values={"ante": 1, "clock": 9})
    host.ask("change", table="T", values={"big_blind": 10, "time_bank": 0})
    view = host.view("T")
    assert (view["rules"]["big_blind"], view["rules"]["ante"], view["min_buy_in"]) == (10, 1, 200)
    assert (view["clock"], view["time_bank"], view["extras"]["stakes"]) == (9, 0, "1/10 no-limit")
    refusal(host, "change", table="T", values={"big_blind": 20, "clock": -1})
    assert host.ask("watch", table="T")["view"] == view


def test_pot_shares_count_the_call():
    def sizes(rules, *actions, stacks=(200, 200, 200)):
        hand = pineapple.Hand(rules, stacks)
        for action in actions:
            hand.apply(action)
        return {one["label"]: one["to"] for one in extras(hand)["raises"]}

    blinds = {"small_blind": 5, "big_blind": 10}
    # The pot is 15 and the call 10, so the pot-sized raise is 25 more, to 35.
    no_limit = pineapple.Rules(**blinds)
    assert sizes(no_limit) == {"Min": 20, "½ pot": 22, "¾ pot": 28, "Pot": 35, "All-in": 200}
    assert sizes(no_limit, stacks=(200, 200, 25)) == {"Min": 20, "½ pot": 22, "All-in": 25}
    # After a raise to 35 the small blind calls 30 into 50, and adds 80.
    assert sizes(pineapple.Rules(**blinds, betting=pineapple.PotLimit()), "raise 35")["Pot"] == 115
    assert sizes(pineapple.Rules(**blinds, betting=pineapple.FixedLimit(10))) == {"Min": 20}


def test_a_pineapple_hand_is_named_from_two_of_its_cards():
    deck = pf.Deck.stacked("Ah Ad Ac 2c 3c 4d 5s Kh 9d 7s")
    hand = pineapple.Hand(pineapple.Rules(), [50, 50], deck)
    assert hand.view(0).cards == pf.parse_cards("Ah Ad Ac")
    assert [extras(hand, at)["hand_name"] for at in (0, 1)] == ["pair, aces", "high card, four"]


def test_a_stud_player_is_told_what_they_can_afford(server):
    ann = server.guest("Ann")
    server.host.ask("open", table="T", game="caribbean", values={"min_ante": 5, "max_ante": 100})
    ann.ask("sit", table="T", chips=32)
    antes = {"least": 5, "most": 10, "chips": [5, 25, 100], "progressive": 1, "five_plus_one": 17}
    assert ann.view("T")["extras"]["antes"] == antes
    stakes = {"table": "T", "ante": 10, "progressive": True}
    assert ann.ask("stakes", **stakes, five_plus_one=1) == {
        "legal": True,
        "reason": None,
        "needs": 32,
    }
    assert "33 chips" in ann.ask("stakes", **stakes, five_plus_one=2)["reason"]
    assert not ann.ask("stakes", table="T", ante=4)["legal"]
    pays = ann.ask("rules", table="T")["sections"][1]
    assert pays["rows"][0] == ["Royal flush", "100 to 1", "1,000 to 1", "10,000 (100%)"]


def test_a_draft_is_judged():
    other = "2d 3d / 4d 5d 6d 8c / 9c Tc Jc 7c 8d"
    position = ofc.View(boards=["Ah Ad / 2c 3c 4s 5h / Ks Kh 9s 9h 6s", other], cards="As Jd 6h")

    def judge(view=position, **rows):
        verdict = ofc_rows.judge_draft(view.to_dict(), rows)
        return verdict["legal"], verdict["must_foul"], verdict["reason"]

    # Three aces on top beat the bottom's two pair. A straight in the middle does too.
    assert judge(top=["As"]) == (False, True, "place 1 more")
    assert judge(top=["Jd"], middle=["6h"]) == (True, True, None)
    assert "is full" in judge(bottom=["Jd"])[2] and "only the cards" in judge(top=["Qs"])[2]
    assert not judge(top=["Jd"], middle=["Jd"])[0]
    safe = ofc.View(boards=["Qh Qd / Kc Kd 4s 5h / As Ah 9s 9h 6s", other], cards="Qs Jd 6h")
    assert judge(safe) == (False, False, "place 2 more")
    assert judge(safe, top=["Qs"], middle=["6h"]) == (True, True, None)
    verdict = ofc_rows.judge_draft(safe.to_dict(), {"top": ["Jd"], "middle": ["6h"]})
    assert (verdict["must_foul"], verdict["action"], verdict["discards"]) == (
        False,
        "Jd / 6h / -",
        ["Qs"],
    )
    assert verdict["rows"]["top"] == {"hand": "pair, queens", "royalty": 7}


def test_a_draft_in_fantasyland_knows_that_no_other_card_will_come():
    cards = "Ah Ad 2c 3d 4h 6s 7c 8d 9h Js Qc Kd Kh 2s"
    seen = ofc.View(boards=["//", "//"], cards=cards, fantasyland=[14, 0]).to_dict()
    assert ofc_rows.judge_draft(seen, {"top": ["Ah", "Ad"]})["must_foul"]
    assert not ofc_rows.judge_draft(seen, {"bottom": ["Ah", "Ad"]})["must_foul"]


def test_rows_are_named_as_they_fill():
    def read(rules, top="", middle="", bottom=""):
        board = {"top": top.split(), "middle": middle.split(), "bottom": bottom.split()}
        return [tuple(row.values()) for row in ofc_rows.named_rows(rules, board).values()]

    assert read(ofc.Rules(jokers=1), "X1 6c 6d", "Kh Kd", "2s 5s 7s 9s Js") == [
        ("three of a kind, sixes", 14),
        ("pair, kings", 0),
        ("flush, jack high", 4),
    ]
    deuce = ofc.Rules(middle="deuce")
    assert read(deuce, middle="7c 5d 4d 3d 2d") == [(None, 0), ("7-5-4-3-2 low", 8), (None, 0)]
    assert [read(deuce, middle=row)[1][0] for row in ("2c 8d", "2c Jd")] == ["8-2 draw", "no low"]


def test_the_score_sheet_says_where_each_point_came_from():
    boards = (
        "Qh Qd 2c / Kc Kd 4s 5h 7h / As Ah 9s 9h 6s",
        "2d 3d 4d / 8c 8d 3c 4c 5c / Tc Td Jc Jd 3s",
    )
    result = ofc.View(boards=boards, stake=2, stacks=[100, 20]).to_dict()["result"]
    (pair,) = ofc_rows.explained_sheet(result, ["Ann", "Bo"])
    assert [tuple(line.values()) for line in pair["lines"]] == [
        ("Top", "pair, queens against high card, four", 1),
        ("Middle", "pair, kings against pair, eights", 1),
        ("Bottom", "two pair, aces and nines against two pair, jacks and tens", 1),
        ("Scoop", "Ann won all three rows", 3),
        ("Royalties", "7 against 0", 7),
        ("Table stakes", "a short stack cut 26 chips to 20", 0),
    ]
    assert (pair["names"], pair["points"], pair["chips"]) == (["Ann", "Bo"], 13, 20)


def test_only_a_player_with_cards_has_a_draft(server):
    ann, bo = seat(server, "ofc")
    first, second = (ann, bo) if ann.views["T"]["view"]["cards"] else (bo, ann)
    assert first.ask("draft", table="T", rows={"bottom": first.views["T"]["view"]["cards"]})[
        "legal"
    ]
    assert "no cards" in refusal(second, "draft", table="T", rows={})
    assert refusal(first, "draft", table="T", rows={"top": "As"}).startswith("malformed")
