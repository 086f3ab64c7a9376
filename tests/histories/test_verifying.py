"""A history against the reveal of its shuffle."""

import json
import random
import re

import pytest

import poker_fast as pf
from poker_fast import fair, histories, pineapple
from tests.histories.card_room import KINDS, dealt, shuffled, viewers
from tests.pineapple.play import call_down, play

CARD = re.compile(r"[2-9TJQKA][cdhs]")


@pytest.mark.parametrize("kind", KINDS)
def test_every_view_passes_and_fails_with_any_one_card_changed(kind):
    rng = random.Random(1)
    for hand, reveal in dealt(kind, part=5):
        for options in viewers(hand)[:3]:
            text = histories.dumps(hand, decimals=rng.choice([0, 2]), **options)
            named = sorted(set(CARD.findall(text)))
            if not named:
                continue
            assert histories.loads(text).verify(reveal) == len(named)
            others = [str(card) for card in reveal.verify() if str(card) not in named]
            for card in rng.sample(named, min(3, len(named))) if others else ():
                other = rng.choice(others)
                try:
                    histories.loads(text.replace(card, other)).verify(reveal)
                except fair.CommitmentError as error:
                    assert f"has {other} in" in str(error)
                else:  # only a card dealt with it, which the record hides, can take its place
                    deals = [set(map(str, event.cards)) for event in hand.history]
                    assert any({card, other} <= cards for cards in deals)


def shuffled_hand(seed):
    deck, reveal = shuffled(random.Random(seed))
    return pineapple.Hand(pineapple.Rules(discard=None), [9, 9], deck), reveal


def test_cards_in_each_others_places_fail():
    hand, reveal = shuffled_hand(1)
    turn, river = map(str, call_down(hand).board[3:])
    text = CARD.sub(
        lambda c: {turn: river, river: turn}.get(c[0], c[0]), histories.dumps(hand, dealer=True)
    )
    with pytest.raises(fair.CommitmentError, match=f"{river} in the turn, where .* has {turn}"):
        histories.loads(text).verify(reveal)


def test_a_history_without_a_card_proves_nothing():
    hand, reveal = shuffled_hand(1)
    text = histories.dumps(play(hand, "fold"), spectator=True)
    with pytest.raises(fair.CommitmentError, match="names no card"):
        histories.loads(text).verify(reveal)
    with pytest.raises(TypeError):
        histories.loads(text).verify(reveal.to_json())


def test_a_secret_that_is_not_the_commitments_fails():
    hand, reveal = shuffled_hand(1)
    false = fair.Reveal(commitment="0" * 64, secret=reveal.secret)
    with pytest.raises(fair.CommitmentError, match="hashes to"):
        histories.loads(histories.dumps(call_down(hand), dealer=True)).verify(false)


@pytest.fixture
def verify(cli, tmp_path):
    """Checks the reveal of hand 2 against the hands with these seeds, as seat 0 saw them."""

    def run(seeds, *options, commitments=False, change=str):
        texts = []
        for seed in seeds:
            hand, reveal = shuffled_hand(seed)
            fields = {"_commitment": reveal.commitment} if commitments else None
            texts.append(histories.dumps(call_down(hand), seat=0, fields=fields, label=seed))
        (tmp_path / "h.phhs").write_text(change("".join(texts)))
        (tmp_path / "r.json").write_text(shuffled_hand(2)[1].to_json())
        return cli("verify", tmp_path / "r.json", "--history", tmp_path / "h.phhs", *options)

    return run


def test_the_command_finds_the_hand(verify):
    for run in verify([2]), verify([1, 2, 3], commitments=True), verify([1, 2], "--hand", 2):
        assert run.status == 0 and "9 cards checked" in run.out
    assert json.loads(verify([2], "--json").out)["cards_checked"] == 9


def test_the_command_fails_for_another_hand(verify):
    first = pf.format_cards(shuffled_hand(2)[0].holes[0])
    run = verify([1])
    assert run.status == 1 and f"in p1's hole cards, where the deck has {first}" in run.out
    assert "Verified" not in run.out
    assert not json.loads(verify([1, 2], "--hand", 1, "--json").out)["verified"]
    commitment = shuffled_hand(2)[1].commitment
    run = verify([2], commitments=True, change=lambda text: text.replace(commitment, "f" * 64))
    assert run.status == 1 and "the hand's commitment is 'fff" in run.out


def test_the_command_refuses_what_it_cannot_check(verify, cli):
    assert verify([1, 2]).refused("none of its 2 hands", "--hand")
    assert verify([1, 3], commitments=True).refused("none of its 2 hands")
    assert verify([2], "--hand", 7).refused("no hand '7'")
    assert verify([]).refused("holds no hand")
    assert verify([2], change=lambda text: text.replace("p2 cc", "p2 cbr 1")).refused("action 3")
    assert cli("verify", "-", "--history", "-").refused("not both")
    assert cli("verify", "-", "--hand", 1).refused("--history")
