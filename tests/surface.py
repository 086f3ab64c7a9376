"""The public surface, and what in it has broken since the last release.

last_release.json is that release's surface. Only making a release changes it: run
``python -m tests.surface`` in the release's commit.
"""

import ast
import dataclasses
import enum
import hashlib
import inspect
import json
import re
import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import typer

import poker_fast as pf
from poker_fast._support.settings import Settings
from poker_fast.cli import build_app
from tests.test_exhaustive import every_hand

ROOT = Path(__file__).parents[1]
RECORD = ROOT / "tests" / "last_release.json"
PARTS = (
    "caribbean",
    "pineapple",
    "ofc",
    "odds",
    "simulation",
    "histories",
    "fair",
    "ledger",
    "review",
    "room",
    "rl",
)
MODULES = ("poker_fast", *(f"poker_fast.{part}" for part in PARTS))
PROTOCOLS = ("__len__", "__iter__", "__contains__", "__getitem__", "__enter__", "__call__")
BASES = (ValueError, int, str, pf.PokerError, pf.CardError, pf.BaseHand)
# Users only read most records, so their constructors may change. These are the exceptions.
RECORDS_THAT_USERS_BUILD = {
    *("fair.Reveal", "ofc.Action", "ofc.Board", "ofc.Royalties", "ofc.View", "room.Tournament"),
    *("pineapple.Action", "pineapple.ForcedBets", "pineapple.FixedLimit", "pineapple.HalfPotLimit"),
    *("pineapple.NoLimit", "pineapple.PotLimit", "pineapple.SpreadLimit"),
}
OTHERS_THAT_USERS_NEVER_BUILD = {"pineapple.Solution", "pineapple.View"}
_REQUIRED = "value, required"


def ours(kind):
    return [base for base in kind.__mro__ if base.__module__.startswith("poker_fast")]


@cache
def _stub(base):
    """What the .pyi file declares in a class that is written in C, by name."""
    package, _, module = base.__module__.rpartition(".")
    file = Path(import_module(package).__file__).with_name(f"{module}.pyi") if package else None
    if file is None or not file.exists():
        return {}
    tree = ast.parse(file.read_text(encoding="utf-8"))
    classes = [node for node in tree.body if getattr(node, "name", None) == base.__name__]
    return {n.name: n for kind in classes for n in kind.body if isinstance(n, ast.FunctionDef)}


def declared(kind, *names):
    """The stub of the first of these members that the class has, if it has that from C."""
    for base in ours(kind):
        for name in names:
            if name in vars(base):
                return _stub(base).get(name)
    return None


def _written(signature):
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    written = [re.sub(r" at 0x\w+", "", str(p)) for p in bare]
    kinds = [p.kind for p in bare]
    if inspect.Parameter.KEYWORD_ONLY in kinds and inspect.Parameter.VAR_POSITIONAL not in kinds:
        written.insert(kinds.index(inspect.Parameter.KEYWORD_ONLY), "*")
    return written


def parameters(function, stub=None):
    """As they are written in a signature, without annotations."""
    if stub is None:
        written = _written(inspect.signature(function))
    else:
        for node in ast.walk(stub.args):
            if isinstance(node, ast.arg):
                node.annotation = None
        written = re.split(r", (?![^(]*\))", ast.unparse(stub.args))
    return [text for text in written if text not in ("self", "cls", "/", "")]


def constructor(name, kind):
    """The parameters of a class, or ``None`` if users do not build it."""
    is_record = bool(fields(kind)) and not issubclass(kind, Settings)
    if (
        issubclass(kind, enum.Enum | Exception | KeyboardInterrupt)
        or inspect.isabstract(kind)
        or name in OTHERS_THAT_USERS_NEVER_BUILD
        or (is_record and name not in RECORDS_THAT_USERS_BUILD)
    ):
        return None
    builder = next((b for b in ours(kind) if vars(b).keys() & {"__init__", "__new__"}), kind)
    if builder.__name__ != "Record":
        return parameters(kind, declared(kind, "__init__", "__new__"))
    defaults = {field.name: field.default for field in dataclasses.fields(kind)}
    return ["*", *(n if d is dataclasses.MISSING else f"{n}={d!r}" for n, d in defaults.items())]


def method(kind, member):
    """The parameters of a member, or ``None`` if it is not called."""
    value = getattr(kind, member, None)
    is_called = inspect.isroutine(value) and callable(value)
    return parameters(value, declared(kind, member)) if is_called else None


def fields(kind):
    """Those of a dataclass or a named tuple. Any other class has none."""
    if dataclasses.is_dataclass(kind):
        return [field.name for field in dataclasses.fields(kind)]
    return list(getattr(kind, "_fields", ()))


def members(kind):
    """The public attributes that a class has from this package, fields first."""
    names = [*fields(kind), *(name for base in ours(kind) for name in vars(base))]
    if issubclass(kind, enum.Enum):
        names = [*kind.__members__, *(n for n in names if n not in ("name", "value"))]
    return [name for name in dict.fromkeys(names) if name[0] != "_" or name in PROTOCOLS]


@cache
def last_release():
    return json.loads(RECORD.read_text(encoding="utf-8"))


@cache
def _words_of_the_manual():
    """The words that the manual sets as code. The pages for developers do not count."""
    pages = {*ROOT.glob("docs/**/*.md"), ROOT / "README.md", ROOT / "CHANGELOG.md"}
    pages -= {ROOT / "docs" / "architecture.md", ROOT / "docs" / "solver-design.md"}
    pages -= set(ROOT.glob("docs/reference/api/*.md"))  # these only list the exported names
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    return set(re.findall(r"[`.](\w+)", text))


def members_for_users(name, kind):
    """Leaves out what serves only other packages: members that no release or manual has shown."""
    released = last_release()["names"].get(name) if RECORD.exists() else None
    if released is None:
        return members(kind)
    shown = {*released, *fields(kind), *PROTOCOLS, *_words_of_the_manual()}
    return [member for member in members(kind) if member in shown]


def exported():
    """Yields each public object, with a name such as ``evaluate`` or ``ofc.Hand``."""
    for module in MODULES:
        for name in import_module(module).__all__:
            found = getattr(import_module(module), name)
            if not inspect.ismodule(found):
                yield f"{module}.{name}".removeprefix("poker_fast."), found


def describe(name, found, listed):
    """What a program may rely on, by member. The key ``""`` is the call of the object itself."""
    if not inspect.isclass(found):
        return {"": parameters(found)} if callable(found) else {}
    built = constructor(name, found)
    described = {} if built is None else {"": built}
    described |= {b.__name__: "a base" for b in BASES if issubclass(found, b) and found is not b}
    for member in listed(name, found):
        value, called = getattr(found, member, None), method(found, member)
        attribute = repr(value.value) if isinstance(value, enum.Enum) else "an attribute"
        described[member] = attribute if called is None else called
    return described


def commands(command=None, path="poker-fast"):
    command = command or typer.main.get_command(build_app())
    yield path, command
    for name, sub in getattr(command, "commands", {}).items():
        yield from commands(sub, f"{path} {name}")


def _flags(command):
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    flags = {"": [p.name + ("" if p.required else "=") for p in arguments]}
    for option in command.params:
        if option not in arguments:
            # Defaults are as they would be typed, so that "1,000" and 1000 are the same.
            default = "required" if option.required else str(option.default).replace(",", "")
            for flag in (*option.opts, *option.secondary_opts):
                flags[flag] = f"{'switch' if option.is_flag else 'value'}, {default}"
    return flags


def names(listed=lambda name, kind: members(kind)):
    """Every public name and command, described."""
    described = {name: describe(name, found, listed) for name, found in exported()}
    return described | {path: _flags(command) for path, command in commands()}


def _digest(array):
    return hashlib.sha256(array.astype("<u8").tobytes()).hexdigest()[:32]


def frozen_results():
    """What is frozen. Other tests show these to be right; this shows that they stay the same."""
    for size in range(1, 6):
        yield f"values of all {size}-card hands", _digest(pf.evaluate_many(every_hand(size)))
    yield "masks of all cards", _digest(pf.to_masks(every_hand(1)))
    for seed in (0, 7, 2**64 - 1):
        yield f"Deck(seed={seed})", pf.format_cards(pf.Deck(seed).deal(52), "")
        yield f"deal_many(5000, 52, seed={seed})", _digest(pf.deal_many(5000, 52, seed))
        yield f"deal_many(999, 7, {seed}, 'As2c')", _digest(pf.deal_many(999, 7, seed, "As2c"))
    yield "Deck.stacked('As')", pf.format_cards(pf.Deck.stacked("As").deal(52), "")
    blinds = pf.pineapple.Rules(small_blind=1, big_blind=2)
    for hand in (
        pf.caribbean.Hand(deck=pf.Deck(7)),
        pf.pineapple.Hand(blinds, [2, 2, 2], pf.Deck(7)),
        pf.ofc.Hand(players=3, deck=pf.Deck(7)),
    ):
        while hand.player is not None:
            legal = list(hand.legal_actions())
            hand.apply(next((action for action in legal if str(action) == "call"), legal[0]))
        dealt = [e for e in hand.history if e.kind in ("deal", "board")]
        yield f"{hand.game} deal of seed 7", " ".join(pf.format_cards(e.cards, "") for e in dealt)


class Break(NamedTuple):
    """``words`` are the member, parameter or flag of ``name`` that the changelog must name too."""

    name: str
    words: tuple[str, ...]
    change: str

    def __str__(self):
        return f"{' '.join((self.name, *self.words))}: {self.change}"


def _changed_parameters(old, new):
    """Yields each parameter that a call may not give as before, or that it must now give."""
    olds, news = ({text.partition("=")[0]: text for text in texts} for texts in (old, new))
    old_order, new_order = ([*names, "*"] for names in (olds, news))
    positions = old_order[: old_order.index("*")]
    for name, text in olds.items():
        if name == "*":
            continue
        if name not in news:
            yield name, "is gone"
        elif "=" in text and news[name] != text:
            yield name, f"was {text}, is {news[name]}"
        elif name in positions and new_order[: positions.index(name) + 1][-1] != name:
            yield name, "has moved"
        elif name in positions and new_order.index("*") < new_order.index(name):
            yield name, "needs its keyword"
    for name, text in news.items():
        if name not in olds and "=" not in text and not name.startswith("*"):
            yield name, "is new, and has no default"


def breaks(released, now):
    """Yields what would stop a program that was written for the release, or change its meaning."""
    for name, old_members in released.items():
        if name not in now:
            yield Break(name, (), "is gone")
            continue
        for member, old in old_members.items():
            new, words = now[name].get(member, "gone"), (member,) if member else ()
            if isinstance(old, list) and isinstance(new, list):
                for parameter, change in _changed_parameters(old, new):
                    yield Break(name, (*words, parameter.lstrip("*")), change)
            elif old != new and not (old == _REQUIRED and str(new).startswith("value")):
                yield Break(name, words, f"was {old}, is {new}")
        for flag, new in now[name].items():
            if flag not in old_members and new == _REQUIRED:
                yield Break(name, (flag,), "is new, and has no default")


def listed_breaks(changelog, version):
    """Returns the code in each line under "Breaks", in the releases after ``version``."""
    later, heading, _ = changelog.partition(f"\n## {version}\n")
    assert heading, f"the changelog has no release {version}"
    sections = re.findall(r"^### Breaks\n(.*?)(?=^#|\Z)", later, re.MULTILINE | re.DOTALL)
    return [" ; ".join(re.findall("`(.+?)`", line)) for line in "".join(sections).split("\n")]


def is_named(broken, line):
    """Whether a line has the break's name with its package, and its member, parameter or flag."""
    short = re.escape(broken.name.removeprefix("poker-fast "))
    name = rf"(?:^|; |\(|pf\.|poker_fast\.|poker-fast ){short}(?![\w-])"
    if not broken.words:
        name += r"(?!\.)"
    words = [rf"(?<![\w-]){re.escape(word)}(?![\w-])" for word in broken.words]
    return all(re.search(pattern, line) for pattern in (name, *words))


def unlisted_breaks(release, now, changelog):
    lines = listed_breaks(changelog, release["version"])
    found = breaks(release["names"], now)
    return [str(one) for one in found if not any(is_named(one, line) for line in lines)]


def _lines(table):
    return ",\n".join(f"{json.dumps(name)}: {json.dumps(table[name])}" for name in sorted(table))


def record_release():
    results = dict(frozen_results())
    if RECORD.exists():
        changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
        if unlisted := unlisted_breaks(last_release(), names(), changelog):
            sys.exit("\n".join(["The changelog does not name these breaks:", *unlisted]))
        results |= last_release()["results"]  # these never change
    RECORD.write_text(
        f'{{"version": "{pf.__version__}",\n"names": {{\n{_lines(names(members_for_users))}\n}},\n'
        f'"results": {{\n{_lines(results)}\n}}}}\n',
        encoding="utf-8",
    )


if __name__ == "__main__":
    record_release()
