"""The requests of the study's solver and charts, its files and its guards."""

import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import httpx
import pytest

import poker_fast as pf
from poker_fast import pineapple
from poker_fast._binding.discard import policy_discard
from poker_fast.odds import parse_range
from poker_fast.web.study._forms import form_of, spot_of
from tests.web.servers import Refused

pytestmark = pytest.mark.unsanitized

HOLDEM = pineapple.Rules(discard=None)
BLUFFS = pineapple.Spot(
    rules=HOLDEM,
    board="2c2d7h8sJs",
    ranges=["AA,43s,53s,54s", "KK"],
    pot=100,
    stack=500,
    bets={"first": "100%"},
)
TURN = replace(BLUFFS, board="QsJh2h7d", ranges=["QQ+,AK,AQs,T9s", "JJ,77,KQs,98s"], bets="75%")
THREE_CARDS = pineapple.Spot(
    board="9h8h2c",
    ranges=["AhKhAs,JcTcJd,QhJh9c,7c6c9s", "JsTs9d,AcAdTh,6h5h8s,QsQdJc"],
    pot=100,
    stack=100,
    bets={"flop": "all-in"},
)


def finish(study, number):
    for _ in range(200):
        if not (state := study.ask("solver/state", number=number))["progress"]:
            return state["result"]
    raise AssertionError("the solve has not ended")


def saved(spot, name="spot.zip"):
    solution = pineapple.solve(spot, target=0.0005)
    solution.save(name)
    return solution


def by_name(groups):
    return {group["name"]: group for group in groups}


def test_a_groups_figures_are_the_means_of_its_hands_over_all_deals(study):
    solution, line = saved(TURN), ["check", "bet 75"]
    shown, node = study("spot.zip").ask("solver/node", number=1, line=line), solution.node(line)
    assert (shown["pot"], shown["stacks"], shown["seat"]) == (175, [500, 425], 0)
    own, other = node.ranges
    odds = {
        hand: weight
        * sum(
            each
            for opponent, each in other.items()
            if len({*pf.parse_cards(hand)} - {*pf.parse_cards(opponent)}) == 2
        )
        for hand, weight in own.items()
    }
    groups = {
        ("cells", "AKo"): [hand for hand in own if hand[::2] == "AK" and hand[1] != hand[3]],
        ("made", "overpair"): [hand for hand in own if hand[::2] in ("AA", "KK")],
        ("draws", "combo draw"): ["AhKh", "Th9h"],
        ("all", "every hand"): list(own),
    }
    for (grouping, name), hands in groups.items():
        group, total = by_name(shown["sides"][0][grouping])[name], sum(map(odds.get, hands))
        figures = {
            hand: [node.equities[0][hand], node.values[0][hand], *node.strategy[hand].values()]
            for hand in hands
        }
        means = [sum(odds[hand] * figures[hand][at] for hand in hands) / total for at in range(4)]
        assert [group["equity"], group["value"], *group["chances"]] == pytest.approx(
            means, abs=1e-3
        )
        assert group["share"] == pytest.approx(total / sum(odds.values()), abs=1e-5)
        assert group["combos"] == pytest.approx(sum(map(own.get, hands)), abs=1e-4)


def test_the_next_cards_have_the_equities_of_the_ranges(study):
    solution, line = saved(TURN), ["check", "bet 75", "call"]
    app, ranges = study("spot.zip"), solution.node(line).ranges
    for card in "2c", "8h", "As":
        shown = app.ask("solver/after_card", number=1, line=line, card=card)
        held = [{hand: weight for hand, weight in one.items() if weight > 1e-4} for one in ranges]
        assert shown["equity"] == pytest.approx(
            pf.equity(held, TURN.board + card).equity[0], abs=2e-3
        )
        frequencies = solution.node([*line, card]).frequencies
        assert dict(zip(shown["actions"], shown["chances"], strict=True)) == pytest.approx(
            frequencies, abs=1e-3
        )


def test_a_lock_is_solved_beside_the_spot_that_it_was_painted_on(study):
    saved(BLUFFS)
    app = study("spot.zip")
    timid = [{"group": "every hand", "weights": [0, 1]}, {"group": "KK", "weights": [75, 25]}]
    number = app.ask("solver/lock", number=1, line=["bet 100"], strokes=timid, hold_rest=False)
    result = finish(app, number)
    # Every hand now bets: the aces win 125, and each of twice as many bluffs 50.
    assert result["ev"][0] == pytest.approx(75, abs=0.6)
    assert result["unlocked_ev"][0] == pytest.approx(50, abs=0.1)
    assert app.ask("solver/node", number=number, line=["bet 100"])["is_locked"]
    assert not app.ask("solver/node", number=1, line=["bet 100"])["is_locked"]

    bold = [{"group": "overpair", "weights": [0, 1]}]
    again = app.ask("solver/lock", number=number, line=["bet 100"], strokes=bold, hold_rest=False)
    assert finish(app, again)["ev"][0] == pytest.approx(200 / 3, abs=0.6)  # only the aces bet


@pytest.mark.parametrize("discard", ["flop", "turn"])
def test_the_hands_that_are_not_painted_can_be_held(study, discard):
    spot = replace(THREE_CARDS, rules=pineapple.Rules(discard=discard))
    saved(spot)
    app, line = study("spot.zip"), ["discard", "discard"] if discard == "flop" else []
    before = by_name(app.ask("solver/node", number=1, line=line)["sides"][0]["cells"])
    painted = max(before.values(), key=lambda group: group["share"])["name"]
    strokes = [{"group": painted, "weights": [3, 7]}]
    number = app.ask("solver/lock", number=1, line=line, strokes=strokes, hold_rest=True)
    finish(app, number)
    after = by_name(app.ask("solver/node", number=number, line=line)["sides"][0]["cells"])
    assert after[painted]["chances"] == pytest.approx([0.3, 0.7], abs=0.01)
    held = [name for name in before if name != painted and before[name]["share"] > 0.1]
    assert held
    for name in set(held) & set(after):
        assert after[name]["chances"] == pytest.approx(before[name]["chances"], abs=0.01)


def test_a_discard_lists_each_choice_of_a_hand(study):
    solution = saved(THREE_CARDS)
    hands = study("spot.zip").ask("solver/hands", number=1, line=[], seat=0, group="every hand")
    kept = {hand["name"]: hand["kept"] for hand in hands["hands"]}
    assert len(kept) == 12
    assert kept["AhKh/As"] == pytest.approx(solution.strategy("", "AhKhAs")["discard As"])


def test_a_solve_can_be_stopped_read_saved_and_taken_further(study):
    Path("spot.toml").write_text('board = "QsJh2h7d"\nfirst = "20%"\nlast = "30%"\npot = 10\n'
        'stack = 100\nbets = "50%,100%"\nraises = "2.5x"\n')  # fmt: skip
    app = study("spot.toml")
    app.ask("solver/go_on", number=1, target=1e-9)
    for name, fields in ("node", {"line": []}), ("go_on", {}), ("forget", {}):
        with pytest.raises(Refused, match="solved"):
            app.ask(f"solver/{name}", number=1, **fields)
    app.ask("solver/stop")
    stopped = finish(app, 1)
    assert stopped["missed_target"]
    assert app.ask("solver/node", number=1, line=[])["actions"] == ["check", "bet 5", "bet 10"]
    paths = [app.ask("solver/save", number=1) for _ in range(2)]
    assert [Path(path).name for path in paths] == ["QsJh2h7d.zip", "QsJh2h7d-2.zip"]
    assert pineapple.Solution.load(paths[0]).iterations == stopped["iterations"]
    app.ask("solver/go_on", number=1, target=min(stopped["exploitability"] / 2, 0.5))
    assert finish(app, 1)["iterations"] > stopped["iterations"]
    app.ask("solver/forget", number=1)
    assert app.ask("solver/spots") == []


@pytest.mark.parametrize(
    "spot",
    [
        replace(BLUFFS, locks={"bet 100": "call"}),
        replace(TURN, pot=5.5, stack=97.5, blinds=(0.25, 0.5), raises={"last": {"turn": "3x"}}),
        replace(TURN, rules=replace(HOLDEM, big_blind=10, rake=pineapple.Rake(percent=5, cap=3))),
        replace(TURN, rules=replace(HOLDEM, betting=pineapple.FixedLimit(4, 8)), bets=None),
        replace(TURN, ranges=[{"AsKs": 0.25, "AhKh": 1}, parse_range("99:0.5,AQs")]),
        THREE_CARDS,
    ],
)
def test_a_form_holds_the_whole_spot(spot):
    again = spot_of(form_of(spot))
    assert replace(again, ranges=spot.ranges, rules=spot.rules) == spot
    assert pineapple.solve(again, iterations=3).ev == pineapple.solve(spot, iterations=3).ev


def test_a_charts_line_goes_on_to_a_flop(study):
    app, chart, line = study(), pineapple.chart(2, 10), ["call", "check"]
    node = app.ask("charts/node", number=4, line=line)
    assert node["charts"][4] == "2 seats, 10 big blinds" and node["has_flop"]
    spots = [
        app.ask("solver/spot", number=app.ask("charts/flop", number=4, line=line, **fields))["form"]
        for fields in ({"board": "9h8h2c", "solve_discard": solved} for solved in (True, False))
    ]
    expected = chart.flop_spot(line, "9h8h2c")
    assert [(form["pot"], form["stack"]) for form in spots] == [("2", "9")] * 2
    three, two = (parse_range(form["last"], "pineapple") for form in spots)
    weights = parse_range(expected.ranges[1], "pineapple")
    assert three.keys() == weights.keys()
    assert max(abs(three[hand] - weights[hand]) for hand in three) <= 1e-4
    board, kept = pf.parse_cards("9h8h2c"), dict.fromkeys(two, 0.0)
    held = [hand for hand in three if not {*hand} & {*board}]
    for hand in held:
        thrown = policy_discard(hand, board)
        pair = tuple(card for card in hand if card != thrown)
        kept[pair] = kept.get(pair, 0) + three[hand]
    most = max(kept.values())
    assert max(abs(two.get(pair, 0) - kept[pair] / most) for pair in kept) < 0.006


def test_a_saved_preflop_solution_comes_before_the_charts(study):
    solution = pineapple.solve(pineapple.Preflop(rules=HOLDEM, stacks=[20, 20], raises="all-in"))
    solution.save("push.zip")
    app = study("push.zip")
    assert app.ask("charts/node", number=0, line=[])["charts"][0] == "push.zip"
    (hand,) = app.ask("charts/hands", number=0, line=["raise 20"], cell="A5o")
    assert hand["chances"] == pytest.approx([*solution.strategy("raise 20", "As5h").values()])


@pytest.mark.parametrize(
    ("name", "fields", "cause"),
    [
        ("solver/node", {"number": 1, "line": ["bet 7"]}, "is not among"),
        ("solver/node", {"number": 9, "line": []}, "closed"),
        ("solver/node", {"number": "1", "line": []}, "malformed"),
        ("solver/node", {"number": 1, "line": [], "more": 1}, "malformed"),
        ("solver/hands", {"number": 1, "line": [], "seat": 2, "group": "AA"}, "malformed"),
        ("solver/hands", {"number": 1, "line": [], "seat": 0, "group": "A"}, "no group"),
        ("solver/after_card", {"number": 1, "line": [], "card": "As"}, "cannot be dealt"),
        ("solver/go_on", {"number": 1, "target": 0}, "malformed"),
        ("solver/lock", {"number": 1, "line": [], "strokes": [], "hold_rest": False}, "nothing"),
        ("solver/read_file", {"text": "pot = "}, "TOML"),
        ("charts/node", {"number": -1, "line": []}, "number"),
        ("charts/hands", {"number": 0, "line": [], "cell": "AK"}, "no cell"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(study, name, fields, cause):
    saved(BLUFFS)
    app = study("spot.zip")
    with pytest.raises(Refused, match=cause):
        app.ask(name, **fields)
    assert len(app.ask("solver/spots")) == 1


def test_only_a_page_with_the_link_is_answered(study):
    http = study().http
    answer = http.post("solver/spots", json={})
    assert answer.json() == {"result": []}
    assert "default-src 'none'" in answer.headers["content-security-policy"]
    refusals = {
        401: [{"authorization": ""}, {"authorization": "Bearer guess"}, {"authorization": b"\xe9"}],
        400: [{"host": "rebound.example"}],
        403: [{"origin": "http://elsewhere.example"}],
    }
    for status, each in refusals.items():
        for headers in each:
            assert http.post("solver/spots", json={}, headers=headers).status_code == status
    assert http.post("solver/close", json={}).status_code == 404  # a method, but no request
    assert http.post("solver/spots", content=b" " * (1 << 23) + b"{}").status_code == 413
    assert "malformed" in http.post("solver/spots", content=b"\xff").json()["error"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a signal")
def test_the_command_prints_its_link_and_ends_at_ctrl_c(tmp_path):
    command = [sys.executable, "-m", "poker_fast", "study", "--data", str(tmp_path)]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], **options) as process:
        try:
            link = next(line for line in process.stdout if "http" in line).strip()
            assert link.startswith("http://127.0.0.1:")
            assert "<title>Study</title>" in httpx.get(link, trust_env=False).text
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=20)[0]
        finally:
            process.kill()


def test_a_bad_file_is_refused_in_one_line(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("spot.toml").write_text('board = "QsQs2h"')
    for name, cause in ("spot.toml", "spot.toml: "), ("none.phh", "none.phh"):
        status, out, err = cli("study", name)
        assert (status, out, err.count("\n")) == (2, "", 1) and cause in err
