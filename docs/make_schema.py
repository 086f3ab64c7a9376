"""Writes the room's schema.json from its messages.py: ``python -m docs.make_schema``."""

import json
from pathlib import Path

from pydantic import ConfigDict, TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from poker_fast.room import messages

SENT = ("TableView", "Event", "Standings", "TournamentSummary")


class WithoutTitles(GenerateJsonSchema):
    def field_title_should_be_set(self, schema):
        return False


def schema():
    config = ConfigDict(use_attribute_docstrings=True)
    whole = tuple[tuple(getattr(messages, name) for name in SENT)]
    made = TypeAdapter(whole, config=config).json_schema(schema_generator=WithoutTitles)
    unions = dict(zip(SENT, made["prefixItems"], strict=True))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "What a poker_fast room sends",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in SENT],
        "$defs": unions | made["$defs"],
    }


if __name__ == "__main__":
    path = Path(messages.__file__).with_name("schema.json")
    path.write_text(json.dumps(schema(), indent=1) + "\n")
