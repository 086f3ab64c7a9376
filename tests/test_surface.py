"""A program written for the last release keeps working, unless the changelog says otherwise."""

import copy

import pytest

from poker_fast._support.records import Record
from tests import surface

pytestmark = pytest.mark.unsanitized  # needs the extras, which a wheel is tested without


def changelog(breaks="", new="", earlier=""):
    return (
        f"# Changelog\n\n## 9.0\n\n### Breaks\n\n{breaks}\n\n### New\n\n{new}\n"
        f"\n## 8.0\n\n### Breaks\n\n{earlier}\n"
    )


@pytest.fixture(scope="module")
def today():
    return surface.names()


def test_the_changelog_names_every_break(today):
    text = (surface.ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert surface.unlisted_breaks(surface.last_release(), today, text) == []


def test_hand_values_and_seeded_deals_never_change():
    assert surface.last_release()["results"].items() <= dict(surface.frozen_results()).items()


@pytest.mark.parametrize(
    ("name", "member", "was", "naming", "not_naming"),
    [
        ("ofc.Game", "", [], "`ofc.Game` is gone", "`ofc.Game.deal`, `Game` and `ofc.Games`"),
        ("Pack", "", [], "`pf.Pack` is gone", "`ofc.Pack` is gone"),
        ("ofc.Hand", "undo", [], "`ofc.Hand.undo`", "`pineapple.Hand.undo`"),
        ("ofc.Hand", "apply", ["move"], "`ofc.Hand.apply(action)`, not `move`", "`ofc.Hand`"),
        (
            "pineapple.Hand",
            "copy",
            "an attribute",
            "`pineapple.Hand.copy()`",
            "pineapple.Hand.copy",
        ),
        ("Deck", "", ["seed=0"], "| `Deck` | pass `seed=0` |", "`Deck`\n`seed`"),
        (
            "poker-fast ofc solve",
            "--fast",
            "value, 1",
            "`ofc solve` has no `--fast`",
            "`ofc solve --fast-er`",
        ),
        ("poker-fast equity", "--grid", "switch, True", "`poker-fast equity --grid`", "`--grid`"),
    ],
)
def test_a_break_passes_only_if_it_is_named(today, name, member, was, naming, not_naming):
    release = {"version": "8.0", "names": copy.deepcopy(today)}
    release["names"].setdefault(name, {})[member] = was
    assert surface.unlisted_breaks(release, today, changelog(breaks=naming)) == []
    for text in changelog(breaks=not_naming), changelog(new=naming), changelog(earlier=naming):
        assert name in surface.unlisted_breaks(release, today, text)[0]


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        (["a", "b=1", "d=0", "*", "e=0", "c=2"], ""),
        (["a=0", "b=1", "c=2"], ""),
        (["a", "*", "c=2"], "b"),
        (["a", "b=2", "*", "c=2"], "b"),
        (["x", "b=1", "*", "c=2"], "ax"),
        (["a", "*", "b=1", "c=2"], "b"),
        (["*", "b=1", "a", "c=2"], "ab"),
        (["a", "d=0", "b=1", "*", "c=2"], "b"),
        (["a", "b=1", "*", "c", "d"], "cd"),
    ],
)
def test_which_parameters_break(new, broken):
    found = surface.breaks({"f": {"": ["a", "b=1", "*", "c=2"]}}, {"f": {"": new}})
    assert "".join(one.words[0] for one in found) == broken


def test_only_constructors_that_users_call_count(today):
    assert "" not in today["pineapple.Event"] and "kind" in today["pineapple.Event"]
    assert today["pineapple.Action"][""] == ["kind", "amount=0", "card=None"]
    assert today["pineapple.Hand"][""][:3] == ["rules", "stacks", "deck=None"]
    assert today["pineapple.Hand"]["apply"] == ["action", "seat=None"]


def test_a_record_that_users_build_takes_its_fields_by_keyword():
    class Reveal(Record):
        secret: str
        seeds: tuple = ()

    assert surface.constructor("fair.Reveal", Reveal) == ["*", "secret", "seeds=()"]
