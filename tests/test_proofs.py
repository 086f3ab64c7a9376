"""Scheme 2, and its proofs. The plain model is the script in docs/reference/commitments.md."""

import json
import pickle
import random
import re
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest

import poker_fast as pf
from poker_fast import histories, ofc
from poker_fast.fair import CommitmentError, Proof, Reveal, Shuffle
from poker_fast.hands import cards_seen
from poker_fast.ledger import Ledger
from tests import test_fair
from tests.histories.card_room import KINDS, place
from tests.test_fair import PAGE, SECRET, names

STORED = Path(__file__).with_name("stored")
MODEL = {}
exec(re.search(r"```python\n(from hashlib.*?)```", PAGE, re.DOTALL)[1], MODEL)

# For SECRET, and the seeds "ann" and "bob", by the plain model.
COMMITMENT = "9964c9c5d70462186af32c84ac334b8fc8e49a1fe0fecd8df7a7bf0d5bcd78d6"
TOP = ["3s", "4h", "3d", "As", "5c", "Ts", "4d", "Qh"]
OPENED = {0: "3s", 1: "4h", 2: "3d", 7: "Qh"}
# The last two sort one way in UTF-8, and the other way in UTF-16.
SEEDS = ["", "a", "a", "ab", "b", "é", "\0", '"\\\n', "x" * 1024, "\uffee", "\U0001f0a1"]


def shuffled(*seeds, secret=SECRET, jokers=0):
    shuffle = Shuffle(secret, scheme=2, jokers=jokers)
    for seed in seeds:
        shuffle.add_seed(seed)
    return shuffle


def named(opened):
    return {position: str(card) for position, card in opened.items()}


def good_proof():
    return shuffled("ann", "bob").reveal().prove(list(OPENED.values()))


def random_proofs():
    """Yields a shuffle, a proof of it, and what the model says that the proof must open."""
    rng = random.Random(2)
    for count in range(55):
        secret, jokers = rng.randbytes(rng.choice([32, 33, 1024])), max(count % 3, count - 52)
        seeds = rng.sample(SEEDS, rng.randint(0, len(SEEDS)))
        shuffle = shuffled(*seeds, secret=secret.hex(), jokers=jokers)
        deck = MODEL["deal"](secret, seeds, 52 + jokers)[1]
        opened = {at: deck[at] for at in sorted(rng.sample(range(len(deck)), count))}
        yield shuffle, shuffle.reveal().prove(list(opened.values())), opened


def test_the_documented_vector():
    commitment, deck, salts = MODEL["deal"](bytes.fromhex(SECRET), ["ann", "bob"])
    assert (commitment, deck[:8]) == (COMMITMENT, TOP)
    top_hash = MODEL["card_hash"](TOP[0], salts[TOP[0]]).hex()
    for figure in commitment, " ".join(TOP), salts[TOP[0]].hex(), top_hash:
        assert f"| `{figure}` |" in PAGE
    for shuffle in shuffled("ann", "bob"), shuffled("bob", "ann"):
        assert (shuffle.commitment, names(shuffle.deck().deal(52))) == (commitment, deck)


def test_decks_and_proofs_agree_with_the_model():
    for shuffle, proof, opened in random_proofs():
        reveal, size = Reveal.from_json(shuffle.reveal().to_json()), 52 + shuffle.jokers
        commitment, deck, _ = MODEL["deal"](bytes.fromhex(reveal.secret), reveal.seeds, size)
        assert names(shuffle.deck().deal(size)) == names(reveal.verify()) == deck
        assert shuffle.preview() == (reveal, reveal.verify())
        read = Proof.from_json(proof.to_json())
        assert (read, read.commitment, read.seeds) == (proof, commitment, shuffle.seeds)
        assert named(read.verify()) == MODEL["check"](json.loads(proof.to_json())) == opened


def test_a_proof_holds_nothing_of_the_other_cards():
    proof, salts = good_proof(), MODEL["deal"](bytes.fromhex(SECRET), [])[2]
    text = proof.to_json() + pickle.dumps(proof, 0).decode()
    assert {name for name, salt in salts.items() if salt.hex() in text} == {*OPENED.values()}
    assert SECRET not in text and len(set(salts.values())) == 52
    assert "Qh" not in repr(proof)


def test_a_preview_follows_the_seeds_that_come_after_it():
    shuffle = shuffled("ann")
    assert shuffle.preview()[0].seeds == ("ann",)
    shuffle.add_seed("bob")
    assert names(shuffle.deck().deal(8)) == names(shuffle.reveal().verify()[:8]) == TOP


@pytest.mark.parametrize("varied", ["secret", "seed"])
def test_each_of_the_two_shuffles_is_even(varied):
    if varied == "seed":
        decks = [shuffled(str(number)).preview()[1] for number in range(1040)]
    else:  # the public permutation is undone, to leave the dealer's own
        decks = []
        for number in range(1040):
            shuffle = shuffled(secret=f"{number:064x}")
            draw = MODEL["public_draw"](bytes.fromhex(shuffle.commitment), [])
            slots = zip(MODEL["permute"](range(52), draw), shuffle.preview()[1], strict=True)
            decks.append([card for _, card in sorted(slots)])
    counts = Counter(pair for deck in decks for pair in enumerate(deck))
    chi = sum((counts[at, card] - 20) ** 2 / 20 for at in range(52) for card in range(52))
    assert abs(chi - 52 * 51) < 4 * 74  # its mean, and four standard deviations


def test_the_jokers_are_fixed_when_the_shuffle_is_made():
    shuffle = shuffled(jokers=1)
    for refused in shuffle.deck, shuffle.preview:
        with pytest.raises(pf.CardError, match="committed to jokers=1, not 0"):
            refused(jokers=0)
    shuffle.add_seed("still open")
    shuffle = pickle.loads(pickle.dumps(shuffle))
    assert (shuffle.scheme, shuffle.jokers, len(shuffle.deck(jokers=1))) == (2, 1, 53)
    for evidence in shuffle.reveal(), shuffle.reveal().prove("X1"):
        assert evidence.verify(jokers=1) == evidence.verify()
        with pytest.raises(CommitmentError, match="53 cards, not 54"):
            evidence.verify(jokers=2)


def test_a_commitment_opens_under_one_scheme_and_one_size_only():
    reveal = shuffled().reveal()
    for change in {"scheme": 1}, {"jokers": 1}, {"secret": "00" * 32}:
        with pytest.raises(CommitmentError, match="hashes to"):
            replace(reveal, **change).verify()
    with pytest.raises(CommitmentError, match="hashes to"):
        replace(reveal, secret="00" * 32).prove("As")
    hashed = b"poker_fast deck 2" + bytes.fromhex("".join(good_proof().hashes))
    assert sha256(hashed).hexdigest() == COMMITMENT
    with pytest.raises(pf.PokerError, match="the secret must be"):
        Reveal(commitment=COMMITMENT, secret=hashed.hex())


def test_a_ledger_keeps_the_reveal(tmp_path):
    shuffle = shuffled("ann", jokers=2)
    hand = ofc.Hand(ofc.Rules(jokers=2), deck=shuffle.deck(), stacks=[9, 9])
    with pytest.raises(pf.CardError, match="already dealt"):
        ofc.Hand(hand.rules, deck=shuffle.deck())
    with Ledger(tmp_path / "ledger.sqlite3") as ledger:
        table = ledger.begin(ledger.table("one"), hand, ["Ann", "Bob"], {}, shuffle=shuffle)
        while hand.player is not None:
            hand.apply(hand.legal_actions()[0])
        assert ledger.advance(table, hand).entry.reveal == shuffle.reveal()


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: Shuffle(scheme=3), pf.PokerError, "scheme"),
        (lambda: Shuffle(scheme="2"), TypeError, "scheme"),
        (lambda: Shuffle(scheme=2, jokers=3), pf.CardError, "jokers"),
        (lambda: Shuffle(jokers=1), pf.PokerError, "scheme 1 does not commit to jokers"),
        (lambda: Shuffle().reveal().prove("As"), pf.PokerError, "scheme 1.*whole deck"),
        (lambda: shuffled(jokers=1).reveal().prove("X2"), pf.CardError, "X2 is a joker"),
        (lambda: shuffled().reveal().prove("As As"), pf.CardError, "twice"),
        (lambda: replace(good_proof(), openings=[(0, 5)]), pf.PokerError, "not 2 values"),
    ],
)
def test_bad_input(make, error, words):
    with pytest.raises(error, match=words):
        make()


def edited(*path, to):
    """Returns a good proof with one value replaced, or passed through the function ``to``."""
    saved = inner = json.loads(good_proof().to_json())
    for step in path[:-1]:
        inner = inner[step]
    inner[path[-1]] = to(inner[path[-1]]) if callable(to) else to
    return json.dumps(saved)


def crooked(cards, salts, shown):
    """Returns the proof of a dealer who really committed to these cards, and opens some."""
    hashes = list(map(MODEL["card_hash"], cards, salts))
    commitment = MODEL["commit"](hashes)
    slots = MODEL["permute"](range(52), MODEL["public_draw"](commitment, []))
    opened = [{"position": slots.index(n), "card": cards[n], "salt": salts[n].hex()} for n in shown]
    body = {"commitment": commitment.hex(), "hashes": [h.hex() for h in hashes], "cards": opened}
    return json.dumps({"format": "poker_fast.proof", "version": 1, "seeds": [], **body})


CARDS, SALTS = MODEL["NAMES"][:52], [bytes([number]) * 32 for number in range(52)]
FALSE = {
    "another card": (edited("cards", 0, "card", to="As"), "card 1 of the deck is not proved"),
    "another place": (edited("cards", 0, "position", to=3), "card 4 of the deck is not proved"),
    "a taken place": (edited("cards", 1, "position", to=0), "card 1 of the deck is not proved"),
    "another salt": (edited("cards", 3, "salt", to="0" * 64), "card 8 of the deck is not proved"),
    "a seed left out": (edited("seeds", to=["ann"]), "is not proved"),
    "a seed added": (edited("seeds", to=["ann", "bob", ""]), "is not proved"),
    "another commitment": (edited("commitment", to="f" * 64), "not the commitment ffff"),
    "another hash": (edited("hashes", 51, to="0" * 64), "not the commitment"),
    "hashes reordered": (edited("hashes", to=sorted), "not the commitment"),
    "a hash added": (edited("hashes", to=lambda old: [*old, "0" * 64]), "not the commitment"),
    "an opening repeated": (edited("cards", to=lambda old: old * 2), "opens 3s twice"),
    "two of a card": (crooked(["As", *CARDS[1:]], SALTS, [0, 51]), "opens As twice"),
    "two of a hash": (crooked(["As", *CARDS[1:]], [SALTS[51], *SALTS[1:]], [9]), "are equal"),
    "a joker in 52": (crooked(["X1", *CARDS[1:]], SALTS, [0]), "X1 is not in a deck of 52"),
}
UNREADABLE = {
    "cut short": (good_proof().to_json()[:-9], "JSON"),
    "a reveal": (shuffled().reveal().to_json(), "format"),
    "null": ("null", "format"),
    "a later version": (edited("version", to=2), "version"),
    "51 hashes": (edited("hashes", to=lambda old: old[1:]), "52 to 54"),
    "55 hashes": (edited("hashes", to=lambda old: old + old[:3]), "hashes"),
    "a short hash": (edited("hashes", 0, to="00"), "64 hex digits"),
    "a long salt": (edited("cards", 0, "salt", to=lambda old: old + "00"), "64 hex digits"),
    "a place from the end": (edited("cards", 0, "position", to=-52), "position"),
    "a place past the end": (edited("cards", 0, "position", to=52), "position"),
    "a quoted place": (edited("cards", 0, "position", to="0"), "position"),
    "a place that is false": (edited("cards", 0, "position", to=False), "position"),
    "a card's number": (edited("cards", 0, "card", to=7), "card"),
    "no such card": (edited("cards", 0, "card", to="1s"), "such as"),
    "no opening": (edited("cards", 0, to=None), "must be"),
    "seeds as text": (edited("seeds", to="ann"), "seeds"),
    "65 seeds": (edited("seeds", to=[""] * 65), "seeds"),
    "a long seed": (edited("seeds", to=["é" * 513]), "bytes in UTF-8"),
    "half a character": (edited("seeds", to=["\ud800"]), "Unicode"),
}


@pytest.mark.parametrize("case", FALSE)
def test_a_false_proof_fails(case):
    text, words = FALSE[case]
    proof = Proof.from_json(text)
    with pytest.raises(CommitmentError, match=words):
        proof.verify()
    with pytest.raises(ValueError, match="not"):
        MODEL["check"](json.loads(text))


@pytest.mark.parametrize("case", UNREADABLE)
def test_a_damaged_proof_is_refused(case):
    text, words = UNREADABLE[case]
    with pytest.raises((pf.FileFormatError, pf.LimitError), match=words):
        Proof.from_json(text)


def test_a_proof_cannot_tell_that_an_unopened_card_is_false():
    text = crooked(["As", *CARDS[1:]], SALTS, [0])
    assert names(Proof.from_json(text).verify().values()) == ["As"]


DRIVER = """
import { readFileSync } from "node:fs";
import { sha256, verifyProof } from "./proof.mjs";
const { texts, messages } = JSON.parse(readFileSync(0, "utf8"));
const results = texts.map((text) => {
  try {
    const found = verifyProof(text);
    return { ...found, cards: [...found.cards.entries()] };
  } catch (error) {
    return `${error.name}: ${error.message}`;
  }
});
const hashes = messages.map((hex) => Buffer.from(sha256(Buffer.from(hex, "hex"))).toString("hex"));
console.log(JSON.stringify({ results, hashes }));
"""


@pytest.mark.unsanitized
@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_the_browsers_verifier_agrees(tmp_path):
    shutil.copy(Path(pf.__file__).parent / "web" / "static" / "proof.js", tmp_path / "proof.mjs")
    (tmp_path / "driver.mjs").write_text(DRIVER)
    good, bad = list(random_proofs()), [*FALSE.values(), *UNREADABLE.values()]
    messages = [random.Random(size).randbytes(size) for size in (*range(200), 70_000)]
    texts = [proof.to_json() for _, proof, _ in good] + [text for text, _ in bad]
    given = json.dumps({"texts": texts, "messages": [message.hex() for message in messages]})
    command = ["node", tmp_path / "driver.mjs"]
    run = subprocess.run(command, input=given.encode(), stdout=subprocess.PIPE, check=True)
    found = json.loads(run.stdout)
    assert found["hashes"] == [sha256(message).hexdigest() for message in messages]
    assert found["results"][: len(good)] == [
        {"commitment": s.commitment, "seeds": [*s.seeds], "cards": [*map(list, opened.items())]}
        for s, _, opened in good
    ]
    for result, (_, words) in zip(found["results"][len(good) :], bad, strict=True):
        assert result.startswith("Error: ") and words in result


@pytest.mark.parametrize("suffix", ["json", "pickle"])
def test_the_stored_samples(suffix):
    def load(name, kind):
        data = (STORED / "3" / f"{name}.{suffix}").read_bytes()
        return kind.from_json(data) if suffix == "json" else pickle.loads(data)

    shuffle, reveal, proof = load("shuffle", Shuffle), load("reveal", Reveal), load("proof", Proof)
    shuffle.add_seed("bob")
    assert shuffle.commitment == reveal.commitment == proof.commitment == COMMITMENT
    assert names(shuffle.deck().deal(8)) == names(reveal.verify()[:8]) == TOP
    assert named(proof.verify()) == OPENED


def test_scheme_1_is_still_saved_as_it_was_released():
    pickled = (STORED / "2" / "reveal.pickle").read_bytes()
    reveal, shuffle = pickle.loads(pickled), test_fair.shuffled("ann", "bob")
    assert (reveal.scheme, reveal.jokers, names(reveal.verify())) == (1, 0, test_fair.DECK)
    assert reveal == shuffle.reveal() and pickle.dumps(reveal, 4) == pickled
    assert reveal.to_json() == (STORED / "1" / "reveal.json").read_text().strip()
    assert (
        test_fair.shuffled("ann").to_json() == (STORED / "1" / "shuffle.json").read_text().strip()
    )


def joker_hand(rng, deck):
    hand = ofc.Hand(ofc.Rules(jokers=2), 3, deck=deck, fantasyland=[0, rng.choice([0, 14]), 0])
    while hand.player is not None:
        place(rng, hand, hand.player)
    return hand


@pytest.mark.parametrize("kind", [*KINDS, "jokers"])
def test_each_players_proof_opens_just_the_cards_of_their_history(kind):
    rng, (make, count) = random.Random(kind), KINDS.get(kind, (joker_hand, 20))
    for _ in range(count // 7):
        shuffle = shuffled(secret=rng.randbytes(32).hex(), jokers=2 * (kind == "jokers"))
        hand, reveal = make(rng, shuffle.deck()), shuffle.reveal()
        for seat in None, rng.randrange(hand.seat_count):
            if not (seen := sorted(cards_seen(hand.view(seat)))):
                continue
            viewer = {"spectator": True} if seat is None else {"seat": seat}
            record = histories.loads(histories.dumps(hand, **viewer))
            assert record.verify(reveal.prove(seen)) == record.verify(reveal) == len(seen)
            hidden = seen.pop(rng.randrange(len(seen)))
            with pytest.raises(CommitmentError, match=f"has {hidden} in .* does not open"):
                record.verify(reveal.prove(seen))


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "proof.json"
    path.write_text(good_proof().to_json())
    return path


def test_verify_shows_what_a_proof_opens(cli, file):
    run = cli("verify", file, "--commitment", COMMITMENT.upper(), "--seed=bob", "--cards=3s4h")
    assert run.status == 0 and "opens 4 cards of 52" in run.out
    assert "   1  3s 4h 3d ?? ?? ?? ?? Qh ?? ?? ?? ?? ??\n" in run.out
    assert json.loads(cli("verify", file, "--json").out)["deck"] == [*map(OPENED.get, range(52))]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--commitment", "f" * 64], "not the commitment ffff"),
        (["--seed", "cy"], "'cy' was left out"),
        (["--cards", "3s 3d"], "card 2 of the deck is 4h, not 3d"),
        (["--cards", "3s 4h 3d As"], "does not open card 4"),
        (["--jokers", 2], "52 cards, not 54"),
    ],
)
def test_verify_holds_a_proof_to_what_the_player_saw(cli, file, options, words):
    run = cli("verify", file, *options)
    assert run.status == 1 and run.out.startswith("FAILED") and words in run.out


def test_verify_tells_a_false_proof_from_an_unreadable_one(cli, file):
    file.write_text(FALSE["another card"][0])
    report = cli("verify", file, "--json")
    assert report.status == 1 and json.loads(report.out)["deck"] is None
    for text, words in (
        UNREADABLE["51 hashes"],
        (shuffled().to_json(), "neither"),
        ("[" * 9999, "JSON"),
    ):
        file.write_text(text)
        assert cli("verify", file).refused("proof.json", words)


@pytest.mark.parametrize("jokers", [0, 2])
def test_verify_takes_a_reveal_of_scheme_2_saved_or_typed(cli, file, jokers):
    commitment, deck, _ = MODEL["deal"](bytes.fromhex(SECRET), ["ann"], 52 + jokers)
    file.write_text(shuffled("ann", jokers=jokers).reveal().to_json())
    for source in [file], ["--secret", SECRET]:
        run = cli("verify", *source, "--commitment", commitment, "--seed", "ann", "--json")
        assert run.status == 0 and json.loads(run.out)["deck"] == deck


def test_verify_holds_a_proof_to_the_seat_in_the_history(cli, file, tmp_path):
    def verify(holes, seat):
        hand = pf.pineapple.Hand(pf.pineapple.Rules(), [9, 9], pf.Deck.stacked(holes))
        hand.apply("fold")
        text = histories.dumps(hand, seat=seat, fields={"_commitment": COMMITMENT})
        (tmp_path / "hand.phh").write_text(text)
        return cli("verify", file, "--history", tmp_path / "hand.phh")

    run = verify("3d 3s 4h", seat=0)
    assert run.status == 0 and "3 cards checked" in run.out
    run = verify("2c 2d 2h 3s 4h 3d", seat=1)
    assert run.status == 1 and "in p2's hole cards, where the deck has ?? ?? ??" in run.out
