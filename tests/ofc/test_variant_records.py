"""The variants in histories, the ledger, tournaments and the review."""

import io
import random
import tomllib

import pytest

import poker_fast as pf
from poker_fast import fair, histories, ofc
from poker_fast.ledger import Ledger
from poker_fast.room import Room, Tournament
from tests.ofc import model
from tests.ofc.variant_model import DEUCE, FORMS, JOKERS, played
from tests.review.hands import reviewed
from tests.room.play import act

forms = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


@forms
def test_a_history_replays_whole_and_as_one_seat_saw_it(form):
    for seed in range(12):
        hand = played(form, seed, 3, fantasyland=(0, 14 * (seed % 2), 0))
        again = histories.loads(histories.dumps(hand, dealer=True))
        assert (again.status, again.hand.rules, again.hand.history) == ("match", form, hand.history)
        text = histories.dumps(hand, seat=2)
        assert histories.loads(text).explain() == again.explain()
        for joker in "X1", "X2":
            assert (joker in text) == (joker in pf.format_cards(hand.view(2).seen))


@forms
def test_a_history_names_its_variant(form):
    text = histories.dumps(played(form, 1, 2), dealer=True)
    written = tomllib.loads(text)["_rules"]
    assert (written["middle"], written["jokers"]) == (form.middle, form.jokers)


def test_a_history_with_a_joker_that_its_rules_lack_is_refused():
    text = histories.dumps(played(JOKERS, 3, 3), dealer=True).replace("jokers = 2", "jokers = 1")
    (record,) = histories.replay(io.StringIO(text))
    assert "X2 is a joker" in str(record.error)


def test_a_room_deals_the_jokers_from_a_shuffle_that_can_be_checked(tmp_path):
    with Ledger(tmp_path / "ledger") as ledger:
        room, rng = Room(ledger, now=0), random.Random(1)
        room.open("t", JOKERS, now=0, pause=0)
        for name in "Ann", "Bo", "Cy":
            ledger.buy_in(name, 1000)
            room.sit("t", name, 1000, now=0)
        for now in range(4):  # no joker in 51 cards of 54, four times over: once in 10^11
            room.tick(now)
            while act(room, "t", rng, now):
                pass
        entries = [entry for entry in ledger.entries() if entry.reveal]
        ledger.audit()
    texts = [histories.dumps(entry.hand(), dealer=True) for entry in entries]
    assert len(texts) >= 4 and any("X" in text for text in texts)
    assert histories.loads(texts[0]).verify(entries[0].reveal) >= 45
    with pytest.raises(fair.CommitmentError):
        histories.loads(texts[0]).verify(entries[1].reveal)


def test_a_tournament_deals_the_jokers():
    tournament = Tournament(JOKERS, ["Ann", "Bo", "Cy"], chips=500, seed=1)
    with pytest.raises(pf.CardError, match="jokers=2"):
        tournament.deal(1, pf.Deck(1))
    hand = model.play_out(tournament.deal(1))
    assert max(card for event in hand.history for card in event.cards) >= 52
    tournament.settle(1)


@pytest.mark.parametrize(
    ("rules", "cards", "played_as", "best"),
    [
        (DEUCE, "KcKh4h7c5d4c3c2cAsAdQdJd9h8s", "KcKh4h / 8s5d4c3c2c / AsAdQdJd9h", 8 - 2),
        (JOKERS, "X1Qs2d9c9d3h3s4sAcKcJc7c5c6h", "Qs6h2d / 9c9d3h3s4s / AcKcJc7c5c", 7),
    ],
)
def test_the_review_finds_a_poor_setting(rules, cards, played_as, best):
    """The better setting has at least so many more royalties, and no weaker row."""
    deck = pf.Deck.stacked(cards, jokers=rules.jokers)
    hand = ofc.Hand(rules, deck=deck, fantasyland=(14, 0))
    while hand.player:
        hand.apply(ofc.quick_action(hand.view(1)))
    hand.apply(played_as)
    (mistake,) = reviewed(hand).mistakes
    assert mistake.cost >= best and not ofc.fouled(mistake.better, rules)
