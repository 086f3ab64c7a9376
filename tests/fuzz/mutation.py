"""Damages text: by characters, by words, and by the values inside JSON."""

import json
import re

WORDS = [
    *(
        "",
        " ",
        "\n",
        "\r",
        "\0",
        "\ufeff",
        "\x1b[2J",
        "\ud800",
        "٣",
        "²",
        "İ",
        "♠",
        "💥",
        "\\",
        "#",
    ),
    *("0", "-1", "1", "2", "14", "0.5", "1e999", "nan", "inf", "1_0", "9" * 19, "9" * 5000),
    *("As", "10h", "??", "AA", "AKs", "random", "p1", "p0", "p99", "true", "null", "[]", "{}"),
    *"+-:,/*=.'\"[]{}%",
    *("[" * 3000, "'''", '"""', "2026-01-01"),
]
VALUES = [
    *(None, True, False, 0, 1, -1, 2, 14, 53, 2**63, 10**18, 10**40, 0.5, float("nan")),
    *("", "x", "As", "As As", [], [[]], [None], [0], [0, 0], [1, 1, 1], [-1, 5], {}, {"x": 1}),
]


def _places(node):
    keys = list(node) if isinstance(node, dict) else range(len(node))
    for key in keys:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from _places(node[key])


def _mutate_json(text, rng):
    try:
        root = [json.loads(text)]
    except (ValueError, RecursionError):
        return text
    places = list(_places(root))
    (node, key), (other, other_key) = rng.choice(places), rng.choice(places)
    choice = rng.randrange(5)
    if choice == 0 and node is not root:
        del node[key]
    elif choice == 1 and isinstance(node[key], str):
        node[key] = _mutate_text(node[key], rng)
    elif choice == 2:
        node[key] = json.loads(json.dumps(other[other_key]))
    else:
        node[key] = rng.choice(VALUES)
    return json.dumps(root[0])


def _mutate_text(text, rng):
    unit = rng.choice([r".", r"\w+|.", r"\w+|.", r"[^\n,]*[\n,]|.+"])
    parts = re.findall(unit, text, re.S) or [""]
    at, choice = rng.randrange(len(parts)), rng.randrange(12)
    if choice == 0:
        del parts[at:]
    elif choice < 3:
        del parts[at]
    else:
        parts[at : at + choice % 2] = [rng.choice(WORDS if choice < 8 else parts)]
    return "".join(parts)


def mutate(text, rng):
    structured = text.startswith("{") and rng.random() < 0.8
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        text = (_mutate_json if structured else _mutate_text)(text, rng)
    return text
