import json

import pytest

from tests import surface

pytestmark = pytest.mark.unsanitized  # needs the extras, which a wheel is tested without


def test_nothing_public_is_removed_or_changed_and_all_is_recorded():
    recorded, now = json.loads(surface.RECORD.read_text(encoding="utf-8")), surface.current()
    assert surface.breaks(recorded, now) == []
    added = [name for name in now if now[name] != recorded.get(name)]
    assert added == [], "if these are meant to be public for good: python -m tests.surface"


@pytest.mark.parametrize(
    ("new", "works"),
    [
        (["a", "b=1", "d=0", "*", "e=0", "c=2"], True),
        (["a", "b=1", "c=2"], True),
        (["a", "*", "c=2"], False),
        (["a", "b=2", "*", "c=2"], False),
        (["x", "b=1", "*", "c=2"], False),
        (["a", "*", "b=1", "c=2"], False),
        (["a", "d=0", "b=1", "*", "c=2"], False),
        (["a", "b=1", "*", "c=2", "d"], False),
        ("an attribute", False),
    ],
)
def test_what_counts_as_a_break(new, works):
    assert (surface.breaks({"f": ["a", "b=1", "*", "c=2"]}, {"f": new}) == []) == works


def test_a_name_that_is_gone_is_a_break():
    assert surface.breaks({"f": [], "g": []}, {"g": []}) == ["f: was [], is gone"]


def test_the_reference_is_current():
    from docs import make_reference

    current = make_reference.PAGE.read_text(encoding="utf-8") == make_reference.page()
    assert current, "run: python -m docs.make_reference"
