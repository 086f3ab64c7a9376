"""Rake, setting Fantasyland early, and joining a match."""

import json
import pickle
import random
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import ofc
from tests.test_playouts import check_history, snapshot, told, with_other_hidden_cards

STORED = Path(__file__).parents[1] / "stored" / "2"
# Ann wins 8 points from Bob and 19 from Cy, who fouls. Bob wins 12 from Cy.
ANN, BOB = "QsQh2d / 9c9d9h3s4s / AcKcJc7c5c", "2c3c4d / 8s8h5d6d7d / TsThTd2h2s"
CY = "AsAhAd / KsKhJsJh3h / 6s6h4h5h8c"
EARLY = ofc.Rules(early_fantasyland=True)


def finish(hand):
    while hand.player is not None:
        hand.apply(ofc.quick_action(hand.view(hand.player)))
    return hand


def play(match):
    finish(match.deal())
    return match.settle()


def reopened(match):
    again = ofc.Match.from_json(match.to_json())
    assert again.to_json() == match.to_json()
    return again


@pytest.mark.parametrize(
    ("rake", "stacks", "chips", "raked"),
    [
        (ofc.Rake(5), None, (257, 38, -310), (13, 2, 0)),
        (ofc.Rake(4.5, cap=10), None, (260, 39, -310), (10, 1, 0)),
        (ofc.Rake(10), [100, 500, 500], (90, 36, -140), (10, 4, 0)),
        (ofc.Rake(0), None, (270, 40, -310), (0, 0, 0)),
    ],
)
def test_each_net_win_is_raked(rake, stacks, chips, raked):
    sheet = ofc.score_sheet([ANN, BOB, CY], ofc.Rules(rake=rake), stake=10, stacks=stacks)
    assert (sheet.points, sheet.chips, sheet.raked) == ((27, 4, -31), chips, raked)
    assert sheet.to_dict()["rake"] == sheet.rake == -sum(chips)


def test_the_rake_is_spelled_as_any_setting(cli):
    rules = ofc.Rules(rake=ofc.Rake("4.5", cap=10), early_fantasyland=True)
    assert ofc.Rules.from_toml(rules.to_toml()) == pickle.loads(pickle.dumps(rules)) == rules
    assert ofc.Rules.from_toml('rake = "5%"').rake == ofc.Rake(5)
    assert ofc.Rules.from_toml("rake = false") == ofc.Rules()
    run = cli("ofc", "score", ANN, BOB, "--stake", 10, "--set", "rake.percent=5")
    assert [line.split()[-3:] for line in run.out.splitlines()[-3:]] == [
        ["points", "rake", "chips"],
        ["+8", "4", "+76"],
        ["-8", "0", "-80"],
    ]
    for text, cause in ("[rake]\ncap = 3", "percent"), ("rake = 101", "101"):
        with pytest.raises(pf.RulesError, match=cause):
            ofc.Rules.from_toml(text)


def test_the_simulated_rake_is_the_same_in_the_core_and_in_python(cli):
    rules = ofc.Rules(rake=ofc.Rake("4.5", cap=7), early_fantasyland=True)
    table = {"hands": 60, "seed": 1, "players": 3, "stake": 10, "stacks": 250}
    fast = pf.simulate(rules, strategy="quick", **table)
    plain = pf.simulate(rules, strategy=lambda view: ofc.quick_action(view), **table)
    assert (fast.net, fast.stderr, fast.outcomes) == (plain.net, plain.stderr, plain.outcomes)
    assert fast.rake == -sum(fast.net) > 0
    run = cli("simulate", "ofc", "--hands", 50, "--seed", 1, "--set", "rake=50")
    taken = pf.simulate(ofc.Rules(rake=ofc.Rake(50)), 50, seed=1).rake
    assert any(line.startswith("Rake") and f"{taken:,}" in line for line in run.out.splitlines())


@pytest.mark.parametrize("fantasyland", [(14, 0), (0, 14, 0), (14, 0, 14), (14, 14, 14)])
def test_fantasyland_is_set_at_any_time_and_stays_hidden(fantasyland):
    seats = range(len(fantasyland))
    for seed in range(5):
        rng = random.Random(seed)
        hand = ofc.Hand(EARLY, deck=pf.Deck(seed), fantasyland=fantasyland)
        in_turn, moves = hand.copy(), {seat: [] for seat in seats}
        while hand.player is not None:
            may_set = [s for s in seats if fantasyland[s] and not moves[s]]
            for seat in seats:
                view, is_open = hand.view(seat), seat in (hand.player, *may_set)
                assert bool(view.legal_actions()) == bool(view.offers()) == is_open
                if not is_open:
                    with pytest.raises(pf.IllegalActionError, match="not to act"):
                        hand.apply("dance", seat=seat)
            seat, earlier = rng.choice([hand.player, hand.player, *may_set]), hand.copy()
            with pytest.raises(pf.PokerError):
                hand.apply("/ /", seat=seat)
            assert snapshot(hand, len(seats)) == snapshot(earlier, len(seats))
            moves[seat].append(ofc.auto_action(hand.view(seat), seed=1, samples=1))
            hand.apply(moves[seat][-1], seat=seat)
            saved = pickle.loads(pickle.dumps(hand))
            assert saved.history == hand.history and saved.continues(earlier)
            assert hand.history[: len(earlier.history)] == earlier.history
            watcher = rng.choice([None, *seats])
            check_history(hand, watcher)
            assert told(with_other_hidden_cards(hand, watcher, rng), watcher) == told(
                saved, watcher
            )
        while in_turn.player is not None:
            in_turn.apply(moves[in_turn.player].pop(0))
        assert hand.result == in_turn.result


def test_without_the_rule_fantasyland_waits():
    hand = ofc.Hand(fantasyland=[14, 0])
    assert not hand.view(0).legal_actions()
    with pytest.raises(pf.IllegalActionError, match="seat 0 is not to act"):
        hand.apply(ofc.solve_fantasyland(hand.view(0).cards).action, seat=0)


def test_a_newcomer_takes_the_third_seat_and_then_one_that_was_left():
    rules = ofc.Rules(fantasyland=False)
    match = ofc.Match(rules, names=["Ann", "Bo"], stacks=[500, 500], seed=1)
    play(match)
    button = match.button
    assert (match.join("Cy", 70), match.button, match.stacks[2]) == (2, button, 70)
    play(match)
    match.leave(button := match.button)
    net, stays = match.net[button], match.button
    assert match.join("Di", 9) == button
    match = reopened(match)
    assert (match.names[button], match.stacks[button], match.net[button]) == ("Di", 9, 0)
    assert (match.departed_net, match.button) == (net, stays) and net


def test_fantasyland_is_played_before_a_newcomer_joins():
    match = ofc.Match(names=["Ann", "Bo"], seed=1)
    while not any(match.fantasyland):
        play(match)
    due, other = match.fantasyland, match.fantasyland.index(0)
    with pytest.raises(pf.IllegalActionError, match="Fantasyland is due"):
        match.join("Cy")
    match.leave(other)
    with pytest.raises(pf.IllegalActionError, match="Fantasyland is due"):
        match.join(match.names[other])
    assert (match.join("Cy"), match.fantasyland) == (2, (*due, 0))


def test_a_refused_join_changes_nothing():
    dealt, ended = ofc.Match(), ofc.Match(ofc.Rules(fantasyland=False), hands=1)
    dealt.deal(), play(ended)
    for match, name, chips, cause in [
        (dealt, "Cy", None, "not yet settled"),
        (ended, "Cy", None, "over"),
        (ofc.Match(players=3), "Cy", None, "seats are taken"),
        (ofc.Match(), "Player 1", None, "playing already"),
        (ofc.Match(), "Cy", 5, "no stacks"),
        (ofc.Match(), " ", None, "a name"),
        (ofc.Match(stacks=[5, 5]), "Cy", None, "give chips"),
        (ofc.Match(stacks=[5, 5]), "Cy", 0, "from 1"),
    ]:
        before = match.to_json()
        with pytest.raises(pf.PokerError, match=cause):
            match.join(name, chips)
        assert match.to_json() == before


def test_chips_are_conserved_as_players_come_and_go():
    rng, rules = random.Random(1), ofc.Rules(rake=ofc.Rake(10, cap=3))
    match, brought = ofc.Match(rules, stake=2, stacks=[40, 40], seed=1), 80
    ducked = set()  # those who left since the last hand, and cannot face its Fantasyland
    for _ in range(300):
        name = rng.choice(["Ann", "Bo", "Cy", "Di", "Ed"])
        playing = [match.names[player] for player in match.seats]
        has_room = len(playing) < 3 and not any(match.fantasyland)
        barred = name in ducked and any(match.fantasyland)
        if name not in playing and not barred and (match.over or has_room):
            chips = rng.randint(1, 60)
            assert match.join(name, chips) in match.seats
            brought += chips
        elif not match.over and rng.random() < 0.3:
            player = rng.choice(match.seats)
            brought -= match.stacks[player]
            ducked.add(match.names[player])
            match.leave(player)
        elif not match.over:
            play(match)
            ducked.clear()
        match = reopened(match)
        assert sum(match.stacks[player] for player in match.seats) + match.rake == brought
        assert sum(match.net) + match.departed_net + match.rake == 0
    assert match.rake and match.departed_net
    with pytest.raises(pf.FileFormatError, match="not to zero"):
        ofc.Match.from_json(json.dumps({**json.loads(match.to_json()), "rake": 0}))


@pytest.mark.parametrize("ending", ["json", "pickle"])
def test_a_stored_match_plays_on(ending):
    data = (STORED / f"ofc_match.{ending}").read_bytes()
    match = ofc.Match.from_json(data) if ending == "json" else pickle.loads(data)
    # Ann won 8 points from Bob, at 10 a point less 5%. Di took Bob's seat, and Ann has set early.
    assert (match.names, match.stacks) == (("Ann", "Di", "Cy"), (576, 300, 200))
    assert (match.rake, match.departed_net) == (4, -80)
    ann = match.seats.index(0)
    assert match.hand.boards[ann].complete and not match.hand.view(None).boards[ann].cards
    finish(match.hand)
    assert match.settle().rake == match.rake - 4
