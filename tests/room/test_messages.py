"""The published schema. ``conftest.sent`` holds every room test's messages to the types."""

import random

import pytest

from poker_fast.room.messages import json_schema
from tests.room.play import ON_SQLITE, RULES, act, seat


def test_the_schema_is_that_of_the_types():
    pytest.importorskip("pydantic")
    from docs.make_schema import schema

    assert json_schema() == schema(), "run python -m docs.make_schema"


@ON_SQLITE
@pytest.mark.parametrize("game", RULES)
def test_what_is_sent_passes_the_schema(room, game):
    jsonschema = pytest.importorskip("jsonschema")
    check = jsonschema.Draft202012Validator(json_schema())
    seat(room, RULES[game])
    for name in ["Ann", "Bo"] * (game == "caribbean"):
        room.ante("t", name, 1, now=0)
    room.tick(0)
    check.validate(room.view("t", "Ann"))
    while act(room, "t", random.Random(1), 0):
        pass
    for message in room.view("t"), *room.feed("t", "Ann"):
        check.validate(message)
        assert not check.is_valid(message | {"number": "1"})
