"""Each parser, with good input to damage. Whatever a parser accepts is then put to use."""

import io
import random
from functools import cache, partial
from itertools import islice
from pathlib import Path

import poker_fast as pf
from poker_fast import caribbean, fair, histories, odds, ofc, pineapple
from poker_fast.cli.hand_files import HandReader
from tests.fuzz.mutation import mutate
from tests.histories.stars_samples import CASH, TOURNAMENT, TWICE
from tests.test_playouts import GAMES, choose, new_round

STORED = Path(__file__).parents[1] / "stored"


def as_bytes(text):
    return text.encode("utf-8", "surrogatepass")


def play_on(hand, rng, moves=1000):
    for _ in range(moves):
        if hand.player is None:
            assert sum(hand.payoffs()) == -getattr(hand, "rake", 0)
            hand.explain()
            break
        hand.view(hand.player)
        hand.apply(choose(hand, rng))
    return hand


def hands(game, count=6):
    for seed in range(count):
        rng = random.Random(seed)
        yield play_on(GAMES[game](rng, pf.Deck(seed))[0], rng, rng.choice([0, 3, 1000]))


def surely(work, *arguments):
    """For steps on input that was accepted, where not even a PokerError may come."""
    try:
        return work(*arguments)
    except (pf.PokerError, TypeError) as error:
        raise AssertionError("accepted input then failed") from error


def saved_hand(kind):
    def read(text):
        hand = kind.from_json(text)
        assert surely(kind.from_json, hand.to_json()).history == hand.history
        surely(play_on, hand, random.Random(1))

    return read


def action_in(hand):
    def read(text):
        twin, legal = hand.copy(), text in hand.legal_actions()
        try:
            twin.apply(text)
        finally:
            assert (twin.history != hand.history) == legal

    return read


def table(moves):
    table = pineapple.Table(pineapple.Rules(small_blind=1, big_blind=2), 6, seed=1)
    for name in ("Ann", "Bob", "Cy"):
        table.join(name, 60)
    play_on(table.deal(), random.Random(1))
    play_on(table.deal(), random.Random(2), moves)
    return table.to_json()


def read_table(text):
    table = pineapple.Table.from_json(text)
    surely(pineapple.Table.from_json, table.to_json())
    if table.hand is not None:
        surely(play_on, table.hand, random.Random(1))
    if table.can_deal:
        surely(play_on, table.deal(), random.Random(1))


def match(moves):
    match = ofc.Match(players=3, stacks=[50, 60, 70], hands=9, seed=1)
    play_on(match.deal(), random.Random(1))
    match.settle()
    play_on(match.deal(), random.Random(2), moves)
    return match.to_json()


def read_match(text):
    match = ofc.Match.from_json(text)
    surely(ofc.Match.from_json, match.to_json())
    if match.hand is not None:
        surely(play_on, match.hand, random.Random(1))
        surely(match.settle)
    surely(match.standings)
    if not match.over:
        surely(match.deal)


def read_hands(text, **options):
    for found in HandReader(io.BytesIO(as_bytes(text)), (), len, **options):
        surely(pf.evaluate_masks, found.masks)


HOLDEM = """variant = 'NT'  # a comment
antes = [0, 2, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [100, 100, 40]
actions = ['d dh p1 ????', 'd dh p2 QhQd', 'd dh p3 AsKs', 'p3 cbr 6', 'p1 f', 'p2 cc',
  'd db Ah7c2d', 'p2 cc', 'p3 cbr 34', 'p2 cc', 'p3 sm AsKs', 'p2 sm', 'd db 3s', 'd db 9h']
finishing_stacks = [99, 58, 83]
"""


SPOT = """board = "2c2d7h8sJs"
ranges = ["AA,43s:0.5", "KK"]
pot = 10
stack = 12
bets = {turn = "50%", river = {first = "50%,all-in"}}
[locks]
"" = {AA = {check = 0.5, "bet 5" = 0.5}}
[rules]
rake = 5
"""


def read_history(text):
    replay = histories.loads(text)
    assert sum(replay.payoffs) == 0
    surely(replay.explain)
    if surely(getattr, replay, "hand") is not None:
        surely(histories.loads, surely(partial(histories.dumps, dealer=True), replay.hand))


@cache
def parsers():
    shuffle = fair.Shuffle("5a" * 32)
    shuffle.add_seed("Ann")
    blinds = pineapple.Rules(small_blind=1, big_blind=2)
    discarding = pineapple.Hand.from_cards(blinds, [2, 1], ["AsKsQs", None])
    solution = pineapple.solve(pineapple.Spot.from_toml(SPOT.replace("Js", "", 1)), iterations=1)
    found = {
        "cards": (pf.evaluate, ["As Kd 10h", "[A♠, k♦]", "2c3c4c5c6c7c8c"]),
        "hand file": (read_hands, ["As Kd\n2c\n", 'Hands\nid,cards\n1,"As Kd"\n2,Th\n']),
        "range": (odds.parse_range, ["QQ+,AKs,A5s-A2s", "KTo+:0.5, AhKh", "random", "22-55"]),
        "other tools' range": (
            odds.parse_range,
            ["AA,[50]AKs,AxQy[/50]", "100: AA, 75: AQs", "5%-15%!(AA,KK)", "AK-87s@50"],
        ),
        "numbered hand file": (
            lambda text: read_hands(text, players=2, numbered=True),
            ["1,1,2,13,3,10,4,2,0\n", "id,S1,C1,S2,C2\n7,1,1,2,13\n"],
        ),
        "three-card range": (
            lambda text: odds.parse_range(text, "pineapple"),
            ["AhKhAs, AAK:0.5", "QQ+", "random"],
        ),
        "board": (
            lambda text: surely(ofc.Board.parse(text).must_foul),
            ["QsQh2d / 9c9d9h3s4s / AcKcJc7c5c", "Qs / - / AcKc"],
        ),
        "Caribbean action": (action_in(caribbean.Hand()), ["bet", "Fold"]),
        "bet": (
            action_in(pineapple.Hand(blinds, [2000, 2000])),
            ["raise 12", "bet to 1,000", "call"],
        ),
        "discard": (action_in(discarding), ["discard As", "discard k♠"]),
        "placement": (
            action_in(ofc.Hand(deck=pf.Deck.stacked("Qs9c9dAcKc"))),
            ["Qs / 9c9d / AcKc", "/ / Qs9c9dAcKc"],
        ),
        "Caribbean rules": (
            caribbean.Rules.from_toml,
            ['max_payout = 500\n[paytable]\nflush = 6\n[progressive]\nroyal_flush = "50%"\n'],
        ),
        "spot": (lambda text: surely(pineapple.Spot.from_toml(text).memory), [SPOT]),
        "line": (solution.node, ["check, bet 5, call, 7d, all-in", "bet 5, fold"]),
        "hold'em history": (read_history, [HOLDEM, HOLDEM.replace("100", "99.50", 1)]),
        "PokerStars history": (read_history, [CASH, TOURNAMENT, TWICE]),
        "table": (read_table, [table(2), table(1000)]),
        "match": (read_match, [match(4), match(1000)]),
        "card-room match": (read_match, [(STORED / "2" / "ofc_match.json").read_text()]),
        "saved round": (
            saved_hand(caribbean.Round),
            [new_round(random.Random(seed), pf.Deck(seed))[0].to_json() for seed in range(3)],
        ),
        "meter": (caribbean.Meter.from_json, [caribbean.Meter(caribbean.Progressive()).to_json()]),
        "shuffle": (lambda text: fair.Shuffle.from_json(text).deck(), [shuffle.to_json()]),
        "proof": (
            lambda text: fair.Proof.from_json(text).verify(),
            [fair.Shuffle(scheme=2).reveal().prove("As Kd").to_json()],
        ),
        "reveal": (lambda text: fair.Reveal.from_json(text).verify(), [shuffle.reveal().to_json()]),
    }
    for game in GAMES:
        saved = [hand.to_json() for hand in hands(game)]
        found[f"saved {game} hand"] = saved_hand(getattr(pf, game).Hand), saved
        over = [play_on(hand, random.Random(1)) for hand in hands(game, 3)]
        views = {"dealer": True}, {"seat": 0}
        written = [histories.dumps(hand, **view) for hand in over for view in views]
        found[f"{game} history"] = read_history, written
    return found


def outcomes(name, seed):
    """Endless: for each damaged input, whether it was accepted."""
    rng, (read, samples) = random.Random(seed), parsers()[name]
    while True:
        text = mutate(rng.choice(samples), rng)
        try:
            read(text)
        except pf.PokerError as error:
            assert str(error).isprintable() and len(str(error)) < 600, f"{name}: {text!r}"
            yield False
        except Exception as error:
            raise AssertionError(f"{name}: {text!r}") from error
        else:
            yield True


def run(name, seed, count):
    return sum(islice(outcomes(name, seed), count))
