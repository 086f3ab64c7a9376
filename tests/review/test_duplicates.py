"""Each of our own hands counts once, whoever's record it is in, and in order of time."""

import datetime
import io
import random
import zipfile
from itertools import accumulate, combinations

import pytest

import poker_fast as pf
from poker_fast import histories, pineapple, review
from tests.histories.card_room import KINDS, dealt
from tests.review.hands import NAMES, careless, played, text_of

VIEWS = {"dealer": True}, {"seat": 0}, {"seat": 1}, {"spectator": True}
PLAYS = "fold", "raise 6, fold", "call, check, bet 2, fold", "all-in, call"


def holdem(seed, actions="fold"):
    hand = pineapple.Hand(pineapple.Rules(discard=None), [20, 20], pf.Deck(seed))
    return played(hand, actions)


def night(first_seed, count=24):
    """Hands of the same players and stacks, most of which show no card."""
    rng = random.Random(first_seed)
    plays = ["fold", "fold", *rng.choices(PLAYS, [6, 3, 1, 1], k=count - 3)]
    plays.insert(count // 2, "all-in, call")
    return [holdem(first_seed + at, actions) for at, actions in enumerate(plays)]


def of_files(*texts, player="Ann"):
    return review.report(map(io.StringIO, texts), player)


def net(hands):
    return sum(hand.payoffs()[0] for hand in hands)


@pytest.mark.parametrize(
    ("one", "other"), [*combinations(VIEWS, 2), *zip(VIEWS, VIEWS, strict=True)]
)
def test_two_views(one, other):
    hands, strangers = night(100), night(200)
    same = of_files(text_of(hands, **one), text_of(hands, **other))
    assert (same.hands, same.net, same.left_out) == (24, net(hands), {"duplicate": 24})
    overlapping = of_files(text_of(hands[:18], **one), text_of(hands[5:], **other))
    assert (overlapping.hands, overlapping.net) == (24, net(hands))
    alike = of_files(text_of(hands, **one), text_of(strangers, **other))
    assert (alike.hands, alike.net, alike.left_out) == (48, net(hands + strangers), {})


@pytest.mark.parametrize("kind", KINDS)
def test_two_players_views_of_every_kind_of_hand(kind, monkeypatch):
    monkeypatch.setattr("poker_fast.review._ofc._unless_advised", lambda *_: None)
    hands = [hand for hand, _ in list(dealt(kind, 5))[:4]]
    texts = [histories.dumps_many(hands, **view) for view in VIEWS]
    report = of_files(*texts[::-1], player="p1")
    assert (report.hands, report.net) == (len(hands), net(hands))


def test_two_players_views_of_a_hand_that_shows_no_card():
    ann, bo = [text_of([holdem(1)], seat=seat) for seat in (0, 1)]
    assert of_files(ann, bo).hands == 1
    assert of_files(ann, bo, text_of([holdem(2)], seat=1)).hands == 2
    assert of_files(ann, text_of([holdem(2)], seat=0)).hands == 2


def test_the_record_that_knows_the_most_is_judged():
    hands = list(careless(8))
    ann, bo, dealer = [text_of(hands, **VIEWS[at]) for at in (1, 2, 0)]
    for best, texts in (ann, (bo, ann)), (ann, (ann, bo)), (dealer, (bo, dealer, ann)):
        assert of_files(*texts).to_dict() | {"left_out": {}} == of_files(best).to_dict()


@pytest.mark.parametrize("view", VIEWS)
def test_files_that_were_joined_or_archived(view, tmp_path):
    monday, tuesday = text_of(night(100), **view), text_of(night(200), **view)
    assert of_files(monday + tuesday + monday).hands == 48
    with zipfile.ZipFile(tmp_path / "week.zip", "w") as archive:
        for name, text in enumerate([monday, tuesday, monday]):
            archive.writestr(f"{name}.phhs", text)
    assert review.report(tmp_path / "week.zip", "Ann").hands == 48


def test_a_number_or_a_commitment_tells_hands_of_one_deal_apart():
    def hands(*fields):
        texts = [
            histories.dumps(holdem(1), dealer=True, names=NAMES[:2], label=at, fields=given)
            for at, given in enumerate(fields)
        ]
        return {of_files(*texts).hands, of_files("".join(texts)).hands}

    for name, one, other in ("hand", 1, 2), ("_commitment", "ab", "cd"):
        assert (hands({name: one}, {name: one}), hands({name: one}, {name: other})) == ({1}, {2})


def test_hands_without_a_time_keep_the_order_read():
    hands = [holdem(seed, f"raise {4 + seed}, call, bet 2, fold") for seed in range(6)]
    minutes = [None, 30, None, 10, None, 40]
    texts = []
    for hand, minute in zip(hands, minutes, strict=True):
        time = {"year": 2030, "month": 1, "day": 2, "time": datetime.time(3, minute or 0)}
        texts.append(histories.dumps(hand, dealer=True, fields=time if minute else None))
    report = of_files(*texts, player="p1")
    in_order = [hands[at].payoffs()[0] for at in (0, 3, 1, 2, 4, 5)]
    assert [net for _, net, _ in report.graph[1:]] == [*accumulate(in_order)]
    assert len(set(in_order)) == 6
