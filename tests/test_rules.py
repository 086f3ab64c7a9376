"""What the rules of all three games share: files, spellings, and stored forms read by meaning."""

import copyreg
import dataclasses
import json
import pickle

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast._games import CARIBBEAN, GAMES, OFC, PINEAPPLE, game_of
from poker_fast.cli.commands._rules import rules_from
from poker_fast.ledger import Ledger
from poker_fast.simulation._checkpoints import _checksum
from tests.test_stored import OPEN_FACE, POT_LIMIT, STUD

EVERY_KIND = [
    *[game.rules() for game in GAMES.values()],
    STUD,
    caribbean.Rules(progressive=caribbean.Progressive(flush="0.5%"), max_ante=10**18),
    POT_LIMIT,
    pineapple.Rules(small_blind=0, big_blind=5, discard=None, straddles=[10, 20], open_fold=True),
    pineapple.Rules(betting=pineapple.FixedLimit(4, 8, cap=None, uncapped_heads_up=True)),
    pineapple.Rules(betting=pineapple.SpreadLimit(2, 10, cap=5), discard="showdown"),
    pineapple.Rules(betting=pineapple.HalfPotLimit(min_bet=3), big_blind_ante=2),
    OPEN_FACE,
    ofc.Rules(royalties=ofc.RUSSIAN, fantasyland=False, repeat="never"),
    ofc.Rules(royalties=ofc.Royalties()),
    ofc.Rules(royalties=ofc.Royalties(top={"222": 1})),
]


@pytest.mark.parametrize("rules", EVERY_KIND)
def test_rules_come_back_from_every_form(rules):
    kind = game_of(rules).rules
    assert kind.from_toml(rules.to_toml()) == rules
    assert kind.from_dict(json.loads(json.dumps(rules.to_dict()))) == rules
    assert pickle.loads(pickle.dumps(rules)) == rules


def test_version_1_of_a_pineapple_rules_file():
    text = """
        version = 1
        small_blind = 2
        big_blind = 4
        discard = 'none'
        straddles = [8]
        [betting]
        structure = 'fixed-limit'
        small_bet = 4
        big_bet = 8
        cap = 'none'
    """
    limit = pineapple.FixedLimit(4, 8, cap=None)
    expected = pineapple.Rules(big_blind=4, discard=None, straddles=[8], betting=limit)
    assert pineapple.Rules.from_toml(text) == expected


def both_ways(game, key, value):
    """The rules from a file and from --set, which must agree."""
    rules = game.rules.from_toml(f"{json.dumps(key)} = {json.dumps(value)}")
    assert rules_from(game, None, [f"{key}={value}"]) == rules
    return rules


@pytest.mark.parametrize("word", ["on", "Yes", " TRUE ", "off", "no", "False"])
def test_yes_and_no_are_spelt_alike_in_every_game(word):
    meant = word.strip().lower() in ("on", "yes", "true")
    assert both_ways(PINEAPPLE, "Open Fold", word).open_fold is meant
    assert both_ways(OFC, "progressive", word).progressive is meant
    offered = both_ways(CARIBBEAN, "5+1", word).five_plus_one
    assert offered == (caribbean.FivePlusOne() if meant else None)


@pytest.mark.parametrize("number", ["1000", "1,000", "1_000", "+1000", "1,000 to 1", "1000:1"])
def test_numbers_are_spelt_alike_in_every_game(number):
    assert both_ways(PINEAPPLE, "BIG-BLIND", number).big_blind == 1000
    assert both_ways(PINEAPPLE, "straddle", number).straddles == (1000,)
    assert both_ways(OFC, "Bottom.Quads", number).royalties.bottom["four_of_a_kind"] == 1000
    assert both_ways(CARIBBEAN, "pays.quads", number).paytable.four_of_a_kind == 1000


@pytest.mark.parametrize(
    ("game", "key", "value", "settings"),
    [
        (PINEAPPLE, "blinds", "2/5", {"small_blind": 2, "big_blind": 5}),
        (PINEAPPLE, "blinds", 10, {"small_blind": 5, "big_blind": 10}),
        (PINEAPPLE, "straddles", "4/500", {"straddles": (4, 500)}),
        (PINEAPPLE, "straddles", "none", {}),
        (PINEAPPLE, "betting", "no", {}),
        (PINEAPPLE, "betting", "Fixed Limit", {"betting": pineapple.FixedLimit(2)}),
        (PINEAPPLE, "betting.structure", "PL", {"betting": pineapple.PotLimit()}),
        (PINEAPPLE, "min_bet", 4, {"betting": pineapple.NoLimit(min_bet=4)}),
        (PINEAPPLE, "discard", "None", {"discard": None}),
        (OFC, "repeat", "Classic", {"repeat": "classic"}),
        (CARIBBEAN, "max_payout", "none", {}),
        (CARIBBEAN, "paytable", "100-50-20-7-5-4-3-2-1-1", {}),
    ],
)
def test_short_forms(game, key, value, settings):
    assert both_ways(game, key, value) == game.rules(**settings)


def test_flags_are_laid_over_a_file_and_set_over_both(cli, tmp_path):
    file = tmp_path / "rules.toml"
    file.write_text('cap = 3\nante = 1.0\nbetting = "limit"\nsmall_blind = 2\nbig_blind = 4\n')
    flags = "--rules", file, "--blinds", 10, "--set", "ante=2"
    run = cli("simulate", "pineapple", "--hands", 1, "--workers", 1, "--json", *flags)
    limit = pineapple.FixedLimit(10, cap=3)
    expected = pineapple.Rules(small_blind=5, ante=2, betting=limit)
    assert json.loads(run.out)["rules"] == expected.to_dict()
    run = cli("caribbean", "analyze", "--json", "--set", "min_ante=5, progressive=on")
    expected = caribbean.Rules(min_ante=5, progressive=caribbean.Progressive())
    assert json.loads(run.out)["rules"] == expected.to_dict()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "sets nothing"),
        ("tips = 5", "no setting 'tips'"),
        ("version = 9", "upgrade"),
        ("a = 1\nA = 2", "twice"),
        ("a = 1\nA.b = 2", "twice"),
        ("a" + ".a" * 30_000 + " = 1", "16 deep"),
        ('"' + "a." * 30_000 + '" = 1', "not the name"),
        ("repeat = classic", "line 1.*in quotes"),
    ],
    ids=lambda text: text[:12],
)
def test_a_bad_file_is_refused_alike(game, text, words):
    with pytest.raises(pf.PokerError, match=words):
        game.rules.from_toml(text)


@pytest.mark.parametrize(
    ("game", "change", "words"),
    [
        (OFC, "royalties.back.flush=5", "no setting 'back'"),
        (OFC, "bottom=5", "must map hands"),
        (PINEAPPLE, "blinds=none", "takes the big blind"),
        (PINEAPPLE, "betting.cap=3", "no setting 'cap'"),
        (CARIBBEAN, "progressive=5", "mapping"),
    ],
)
def test_a_bad_setting_is_refused(game, change, words):
    with pytest.raises(pf.RulesError, match=words):
        rules_from(game, None, [change])


class Older:
    """Pickles as ``value`` did before it had the field ``name``."""

    def __init__(self, value, name):
        self.kind, self.state = type(value), dict(vars(value))
        del self.state[name]

    def __reduce__(self):
        return copyreg._reconstructor, (self.kind, object, None), self.state


@pytest.mark.parametrize(
    "value",
    [
        *[game.rules() for game in GAMES.values()],
        caribbean.Paytable(),
        caribbean.Progressive(contribution=100),
        pineapple.PotLimit(),
    ],
    ids=type,
)
def test_a_pickle_from_before_a_field_opens_with_its_default(value):
    for field in dataclasses.fields(value):
        opened = pickle.loads(pickle.dumps(Older(value, field.name)))
        assert vars(opened) == vars(value)


NEWEST = {"caribbean": "max_ante", "pineapple": "open_fold", "ofc": "repeat_middle"}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_checkpoint_from_before_a_rule_and_an_option_resumes(game, tmp_path):
    file, rules = tmp_path / "checkpoint.json", game.rules()
    pf.simulate(rules, 40, 1, checkpoint=file)
    saved = json.loads(file.read_text())
    del saved["job"]["rules"][NEWEST[game.name]]
    del saved["job"]["bankroll" if game.against_house else "rotate"]
    body = {name: saved[name] for name in saved if name not in ("format", "version", "sha256")}
    file.write_text(json.dumps(saved | {"sha256": _checksum(body)}))

    other = game.rules(**{NEWEST[game.name]: 9 if game.against_house else True})
    with pytest.raises(pf.FileFormatError, match=f"rules.{NEWEST[game.name]} is"):
        pf.simulate(other, 80, checkpoint=file)
    assert pf.simulate(rules, 80, checkpoint=file) == pf.simulate(rules, 80, 1)


@pytest.mark.parametrize(
    "hand", [caribbean.Hand(), pineapple.Hand(pineapple.Rules(), [9, 9]), ofc.Hand()], ids=GAMES
)
def test_a_ledgers_hand_from_before_a_rule_plays_on(hand, tmp_path):
    with Ledger(tmp_path / "ledger") as ledger:
        entry = ledger.begin(ledger.table("t"), hand, ["Ann", "Bo"], {}).entry
        saved = json.loads(entry.saved_hand)
        del saved["setup"]["rules"][NEWEST[hand.game]]
        with ledger.transaction():
            ledger.dealer.store_hands([(entry, json.dumps(saved))])

        table = ledger.table("t")
        played = table.entry.hand()
        played.apply(next(iter(played.legal_actions())))
        assert ledger.advance(table, played).entry.hand().history == played.history


@pytest.mark.parametrize("holder", [pineapple.Table, ofc.Match])
def test_rules_that_could_not_be_read_back_are_not_saved(holder):
    game = PINEAPPLE if holder is pineapple.Table else OFC
    kind = dataclasses.make_dataclass("Mine", [("tip", int, 0)], bases=(game.rules,), frozen=True)
    with pytest.raises(pf.RulesError, match="no setting 'tip'"):
        holder(kind()).to_json()
