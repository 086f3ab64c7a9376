"""Views, events and results that release 0.1 pickled are those of the same hand today."""

import pickle
from pathlib import Path

import pytest

from poker_fast._games import GAMES

STORED = Path(__file__).parent / "stored" / "2"


@pytest.mark.parametrize("game", GAMES)
def test_a_pickled_record_is_what_its_hand_gives_today(game):
    snapshots = pickle.loads((STORED / f"{game}_records.pickle").read_bytes())
    assert len(snapshots) >= 9
    for snapshot in snapshots:
        hand = GAMES[game].load_hand(snapshot["hand"])
        assert snapshot["history"] == tuple(hand.history)
        assert snapshot["result"] == hand.result
        for seat, view in snapshot["views"].items():
            assert view == hand.view(seat) == pickle.loads(pickle.dumps(view))
            assert view.to_dict() == hand.view(seat).to_dict()
            assert bool(view.legal_actions()) == bool(hand.view(seat).legal_actions())
