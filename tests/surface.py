"""The public surface, and its record in surface.json.

``python -m tests.surface`` records what has been added. It refuses if anything recorded is gone or
changed, for programs that use it must keep working.
"""

import dataclasses
import enum
import hashlib
import inspect
import json
import re
import sys
from importlib import import_module
from pathlib import Path

import typer

import poker_fast as pf
from poker_fast.cli import build_app
from tests.test_exhaustive import every_hand

RECORD = Path(__file__).with_name("surface.json")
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


def parameters(function):
    """As they are written in a signature, without annotations."""
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    written = [re.sub(r" at 0x\w+", "", str(p)) for p in bare]
    kinds = [p.kind for p in bare]
    if inspect.Parameter.KEYWORD_ONLY in kinds and inspect.Parameter.VAR_POSITIONAL not in kinds:
        written.insert(kinds.index(inspect.Parameter.KEYWORD_ONLY), "*")
    return [text for text in written if text != "self"]


def ours(kind):
    return [base for base in kind.__mro__ if base.__module__.startswith("poker_fast")]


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


def exported():
    for module in MODULES:
        for name in import_module(module).__all__:
            found = getattr(import_module(module), name)
            if not inspect.ismodule(found):
                yield f"{module}.{name}", found


def can_be_built(kind):
    return not issubclass(kind, enum.Enum | Exception) and not inspect.isabstract(kind)


def _names():
    for name, found in exported():
        if not inspect.isclass(found):
            yield name, parameters(found) if callable(found) else "a constant"
            continue
        yield name, parameters(found) if can_be_built(found) else "a class"
        for base in (ValueError, int, str, tuple, pf.PokerError, pf.CardError, pf.BaseHand):
            if issubclass(found, base) and found is not base:
                yield f"{name} extends {base.__name__}", True
        for member in members(found):
            value = getattr(found, member, None)
            if isinstance(value, enum.Enum):
                yield f"{name}.{member}", repr(value.value)
            else:
                routine = inspect.isroutine(value) and not inspect.ismethoddescriptor(value)
                yield f"{name}.{member}", parameters(value) if routine else "an attribute"


def commands(command=None, path="poker-fast"):
    command = command or typer.main.get_command(build_app())
    yield path, command
    for name, sub in getattr(command, "commands", {}).items():
        yield from commands(sub, f"{path} {name}")


def _flags():
    for path, command in commands():
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        yield path, [p.name + ("" if p.required else "=") for p in arguments]
        for option in command.params:
            if option not in arguments:
                default = "required" if option.required else repr(option.default)
                for flag in (*option.opts, *option.secondary_opts):
                    yield f"{path} {flag}", f"{'switch' if option.is_flag else 'value'}, {default}"


def _digest(array):
    return hashlib.sha256(array.astype("<u8").tobytes()).hexdigest()[:32]


def _results():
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


def current():
    return {**dict(_names()), **dict(_flags()), **dict(_results())}


def still_works(old, new):
    """A signature may gain parameters with defaults. All else must be equal."""
    if not (isinstance(old, list) and isinstance(new, list)):
        return old == new
    in_order = old[: old.index("*")] if "*" in old else old
    added = [text for text in new if text not in old]
    optional = all("=" in text or text.startswith("*") for text in added)
    return new[: len(in_order)] == in_order and set(old) - {"*"} <= set(new) and optional


def breaks(recorded, now):
    return [
        f"{name}: was {old}, is {now.get(name, 'gone')}"
        for name, old in recorded.items()
        if name not in now or not still_works(old, now[name])
    ]


if __name__ == "__main__":
    now = current()
    if broken := breaks(json.loads(RECORD.read_text(encoding="utf-8")), now):
        sys.exit("\n".join(broken))
    lines = [f"{json.dumps(name)}: {json.dumps(now[name])}" for name in sorted(now)]
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
