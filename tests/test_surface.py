import json

import pytest

from tests import surface

pytestmark = pytest.mark.unsanitized  # needs the extras, which a wheel is tested without


def test_nothing_public_is_removed_or_changed():
    recorded = json.loads(surface.RECORD.read_text(encoding="utf-8"))
    assert surface.breaks(recorded, surface.current()) == []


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
