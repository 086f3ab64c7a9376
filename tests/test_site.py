"""What the site's extensions make of the docstrings and the pages. `.ci/site` builds the whole."""

from types import SimpleNamespace

import pytest

pytestmark = pytest.mark.unsanitized  # needs the extras and the whole checkout

napoleon = pytest.importorskip("sphinx.ext.napoleon")


def entry(path):
    from docs.site import api
    from tests import surface

    app = SimpleNamespace(config=napoleon.Config())
    return " ".join(api.entry(app, path, dict(surface.exported())[path]).split())


def test_a_member_that_is_written_in_c_has_its_type_and_its_docstring():
    hand = entry("pineapple.Hand")
    text = hand.partition("py:attribute:: pot :type: int ")[2]
    assert "chips" in text.partition(".. py:")[0]
    assert "py:method:: view(seat: int | None) -> poker_fast.pineapple.View" in hand
    assert "evaluate(cards: CardsLike) -> poker_fast.HandValue" in entry("evaluate")


def test_a_member_that_serves_only_other_packages_is_left_out():
    from poker_fast import ofc

    assert hasattr(ofc.Rules, "to_stored") and "py:method:: to_stored" not in entry("ofc.Rules")
    assert "py:method:: to_toml()" in entry("ofc.Rules")


def test_only_a_class_that_users_build_shows_arguments():
    assert "py:class:: Event " in entry("ofc.Event")
    assert "py:class:: Deck(seed: " in entry("Deck")


def test_the_kinds_of_event_are_listed():
    assert "py:attribute:: kind :type: Literal['deal', 'place']" in entry("ofc.Event")


def test_a_link_to_a_source_file_becomes_its_path(tmp_path):
    from docs.site.pages import without_source_links

    (tmp_path / "docs").mkdir()
    for name in "deck.h", "docs/cards.md", "docs/table.svg":
        (tmp_path / name).touch()
    app = SimpleNamespace(srcdir=tmp_path, env=SimpleNamespace(found_docs={"docs/cards"}))
    kept = "[cards](cards.md#decks) ![a table](table.svg) [lost](../gone.h) [web](https://a.b/c)"
    text = f"[the header](../deck.h) [`deck.h`](../deck.h) {kept}"
    expected = f"the header (`deck.h`) `deck.h` {kept}"
    assert without_source_links(app, "docs/page", text) == expected
