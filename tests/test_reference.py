"""What the generated reference says of a class."""

import pytest

from poker_fast import caribbean, ofc, pineapple

pytestmark = pytest.mark.unsanitized  # needs the extras and the whole checkout


def lines_of(kind):
    from docs import make_reference
    from tests import surface

    path = next(path for path, found in surface.exported() if found is kind)
    return make_reference.class_lines(path, kind)[1:]


def listed(kind, member):
    return any(f"`{member}`" in line.partition(":")[0] for line in lines_of(kind))


@pytest.mark.parametrize(
    ("kind", "member"),
    [(pineapple.Hand, "stacks"), (pineapple.Table, "rules"), (ofc.Hand, "fantasyland")],
)
def test_a_member_named_as_an_argument_is_listed(kind, member):
    assert listed(kind, member)


def test_a_field_is_listed_unless_the_signature_shows_it():
    assert listed(pineapple.View, "stacks") and listed(ofc.Event, "seat")
    assert not listed(ofc.Rules, "progressive")


def test_a_member_that_serves_only_other_packages_is_left_out():
    assert hasattr(ofc.Rules, "to_stored") and not listed(ofc.Rules, "to_stored")
    assert listed(ofc.Rules, "to_toml()")


def test_the_kinds_of_event_and_action_are_listed():
    assert lines_of(ofc.Event)[0] == '  - `kind`: `"deal"` or `"place"`.'
    assert '`"burn"`' in lines_of(pineapple.Event)[0]
    assert '`"settle"`' in lines_of(caribbean.Event)[0]
    assert '`"discard"`' in lines_of(pineapple.Action)[0]


def test_members_that_are_written_in_c_have_their_docstrings():
    assert any(line.startswith("  - `pot`: All the chips") for line in lines_of(pineapple.Hand))
