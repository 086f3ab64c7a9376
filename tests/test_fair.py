import io
import json
import pickle
import re
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import poker_fast as pf
from poker_fast.fair import CommitmentError, Reveal, Shuffle

SECRET = bytes(range(32)).hex()
COMMITMENT = "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"  # by sha256sum
# For the seeds "ann" and "bob", worked out with sha256sum, openssl and sort.
DECK = re.findall(
    r"\w+",
    "Js 4s Ac Td Qs Qh 8c 5d 7c 9c 6d 5h 2d Ah 4c 9d 9h 5s 3c Th 4h 8d 7s 8s Kh 2s "
    "Jh 6s Ks 7d Jd 7h As 3d Qd 5c 9s Ts 2h Kc 2c 6h Tc Qc 8h Ad 4d 3s Jc Kd 3h 6c",
)

PAGE = (Path(__file__).parents[1] / "docs/reference/commitments.md").read_text(encoding="utf-8")
(SCRIPT,) = re.findall(r"```python\n(import hashlib.*?)```", PAGE, re.DOTALL)


def names(cards):
    return [str(card) for card in cards]


def shuffled(*seeds, secret=SECRET):
    shuffle = Shuffle(secret)
    for seed in seeds:
        shuffle.add_seed(seed)
    return shuffle


def test_the_scheme_is_pinned():
    shuffle = shuffled("bob", "ann")
    assert shuffle.commitment == COMMITMENT
    assert names(shuffle.deck().deal(52)) == names(shuffle.reveal().verify()) == DECK
    assert " ".join(DECK[:8]) in PAGE


@given(st.binary(min_size=32, max_size=100), st.lists(st.text(max_size=20), max_size=5))
@pytest.mark.lengthy
def test_the_documented_script_gets_the_same_deck(secret, seeds):
    assert len(SCRIPT.splitlines()) <= 20 and "poker_fast import" not in SCRIPT
    script = {}
    exec(SCRIPT, script)
    shuffle = shuffled(*seeds, secret=secret.hex())
    rebuilt = script["rebuild"](shuffle.commitment, secret.hex(), seeds)
    assert names(shuffle.deck().deal(52)) == rebuilt


def test_every_seed_counts_and_so_do_its_bounds():
    lists = [(), ("",), ("a",), ("a", "a"), ("a ",), ("A",), ("ab", "c"), ("a", "bc"), ("abc",)]
    assert len({shuffled(*seeds).deck().deal(52) for seeds in lists}) == len(lists)


def test_fresh_secrets_have_256_bits_and_differ():
    secrets = {Shuffle().reveal().secret for _ in range(50)}
    assert len(secrets) == 50 and {len(secret) for secret in secrets} == {64}


def test_each_card_is_as_likely_in_each_place():
    rounds = 1040
    decks = (shuffled(str(number)).deck().deal(52) for number in range(rounds))
    counts = Counter(pair for deck in decks for pair in enumerate(deck))
    chi = sum((counts[at, card] - 20) ** 2 / 20 for at in range(52) for card in range(52))
    assert abs(chi - 52 * 51) < 4 * 74  # its mean, and four standard deviations


@pytest.mark.parametrize("close", [Shuffle.deck, Shuffle.reveal])
def test_a_late_seed_is_refused(close):
    shuffle = shuffled("ann")
    close(shuffle)
    for copy in shuffle, pickle.loads(pickle.dumps(shuffle)):
        with pytest.raises(pf.IllegalActionError, match="too late"):
            copy.add_seed("bob")
        assert copy.seeds == ("ann",)


def test_saved_forms():
    shuffle = Shuffle.from_json(shuffled("ann").to_json())
    shuffle.add_seed("bob")
    assert SECRET not in repr(shuffle)
    assert names(Reveal.from_json(shuffle.reveal().to_json()).verify()) == DECK


def test_another_secret_is_caught():
    with pytest.raises(CommitmentError, match=sha256(bytes(32)).hexdigest()):
        Reveal(commitment=COMMITMENT, secret="00" * 32).verify()


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: Shuffle("00" * 31), pf.PokerError, "not 62"),
        (lambda: Shuffle("0" * 65), pf.PokerError, "even"),
        (lambda: Shuffle("g" * 64), pf.PokerError, "'g'"),
        (lambda: Shuffle("0" * 10**6), pf.LimitError, "too long"),
        (lambda: Shuffle(bytes(32)), TypeError, "secret"),
        (lambda: shuffled(7), TypeError, "seed"),
        (lambda: shuffled("\ud800"), pf.PokerError, "Unicode"),
        (lambda: shuffled("é" * 513), pf.LimitError, "1,024 bytes"),
        (lambda: shuffled(*"x" * 65), pf.LimitError, "64"),
        (lambda: Reveal(commitment="00", secret=SECRET), pf.PokerError, "64 hex digits, not 2"),
        (lambda: Reveal(commitment=COMMITMENT, secret=SECRET, seeds="ann"), TypeError, "seeds"),
        (lambda: Reveal.from_json(shuffled().to_json()), pf.FileFormatError, "not a saved reveal"),
    ],
)
def test_bad_input(make, error, words):
    with pytest.raises(error, match=words):
        make()


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "reveal.json"
    path.write_text(shuffled("ann", "bob").reveal().to_json())
    return path


def test_verify_takes_hex_as_it_is_pasted(cli):
    secret = f"0x{SECRET[:40].upper()}\n{SECRET[40:]} "
    run = cli("verify", "--commitment", COMMITMENT, "--secret", secret, "--seed=bob", "--seed=ann")
    assert run.status == 0 and f"  14  {' '.join(DECK[13:26])}\n" in run.out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_verify_reads_a_file_or_standard_input(cli, file, monkeypatch, encoding):
    file.write_bytes((file.read_text() + "\r\n").encode(encoding))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(file.read_bytes())))
    for source in file, "-":
        run = cli("verify", source, "--json", "--seed", "ann", "--cards", "".join(DECK[:5]))
        assert run.status == 0 and json.loads(run.out)["deck"] == DECK


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--commitment", "f" * 64], "not to the commitment ffff"),
        (["--seed", "\x1b[2Jcy"], "'\\x1b[2Jcy' was left out"),
        (["--cards", DECK[0] + DECK[2]], f"card 2 of the deck is {DECK[1]}, not {DECK[2]}"),
    ],
)
def test_verify_fails_on_what_the_player_saw(cli, file, options, words):
    run = cli("verify", file, *options)
    assert run.status == 1 and run.out.startswith("FAILED") and words in run.out
    report = json.loads(cli("verify", file, "--json", *options).out)
    assert report["verified"] is False and report["deck"] is None


def test_verify_refuses_what_it_cannot_read(cli, file):
    assert cli("verify").refused("--commitment")
    assert cli("verify", file, "--secret", SECRET).refused("not both")
    assert cli("verify", file.parent / "missing").refused("missing")
    file.write_text(file.read_text()[:50])
    assert cli("verify", file).refused("reveal.json", "bad JSON")
