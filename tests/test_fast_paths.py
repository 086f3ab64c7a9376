"""Every fast path says what it makes of every rule, and keeps to those that it names."""

import pkgutil
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec

import pytest

import poker_fast as pf
from poker_fast import caribbean, ofc, pineapple
from poker_fast._support.fast_paths import FastPath

# Between them, these hold every kind of nested setting.
SAMPLES = [
    caribbean.Rules(progressive=caribbean.Progressive(), five_plus_one=caribbean.FivePlusOne()),
    ofc.Rules(),
    pineapple.Rules(betting=pineapple.NoLimit(), rake=pineapple.Rake(percent=5)),
    pineapple.Rules(betting=pineapple.PotLimit()),
    pineapple.Rules(betting=pineapple.HalfPotLimit()),
    pineapple.Rules(betting=pineapple.FixedLimit(2)),
    pineapple.Rules(betting=pineapple.SpreadLimit(2, 10)),
]
FACES = ("poker_fast.__main__", "poker_fast.cli", "poker_fast.table", "poker_fast.web")
FOR_EXTRAS = {"poker_fast.rl": "pettingzoo", "poker_fast.ledger._postgres": "psycopg"}
FACES += tuple(module for module, library in FOR_EXTRAS.items() if not find_spec(library))


def modules(package):
    for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        if found.name not in FACES:
            yield (module := import_module(found.name))
            yield from modules(module) if found.ispkg else ()


def test_every_fast_path_classifies_every_rule():
    paths = {one for m in modules(pf) for one in vars(m).values() if isinstance(one, FastPath)}
    faults = []
    for path in paths:
        listed = path.implements + path.unaffected + path.declines
        rules = [sample for sample in SAMPLES if isinstance(sample, path.rules)]
        names = {name for sample in rules for name, _, _ in path.settings(sample)}
        faults += [f"{path.name}: classify {name}" for name in names - set(listed)]
        faults += [f"{path.name}: there is no {name}" for name in set(listed) - names]
        faults += [f"{path.name}: {name} twice" for name in names if listed.count(name) > 1]
    assert faults == []


@dataclass(frozen=True)
class Limit:
    cap: int = 4
    kill: bool = False


@dataclass(frozen=True)
class Rules:
    ante: int = 0
    button: int = 0
    rake: int = 0
    unheard_of: int = 0
    limit: Limit = field(default_factory=Limit)


PATH = FastPath(
    name="the short cut",
    rules=Rules,
    implements=("ante", "limit", "limit.cap"),
    unaffected=("button",),
    declines=("rake",),
)


def test_a_fast_path_covers_what_it_names():
    assert PATH.covers(Rules(ante=1, button=2, limit=Limit(cap=9)))


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (Rules(rake=5), "rake=5"),
        (Rules(unheard_of=1), "unheard_of=1"),
        (Rules(limit=Limit(kill=True)), "limit.kill=True"),
    ],
)
def test_any_other_rule_off_its_default_is_declined(rules, cause):
    assert not PATH.covers(rules)
    with pytest.raises(pf.RulesError, match=f"the short cut does not support {cause}"):
        PATH.require(rules)
