"""The spots whose answers are published, and small ones for the tests that need many."""

from poker_fast import pineapple

HOLDEM = pineapple.Rules(discard=None)
USUAL_RANGES = [
    "88+,A8s+,A5s-A2s:0.5,AJo+,ATo:0.75,K9s+,KQo,KJo:0.75,KTo:0.25,Q9s+,QJo:0.5,J8s+,JTo:0.25,"
    "T8s+,T7s:0.45,97s+,96s:0.45,87s,86s:0.75,85s:0.45,75s+:0.75,74s:0.45,65s:0.75,64s:0.5,"
    "63s:0.45,54s:0.75,53s:0.5,52s:0.45,43s:0.5,42s:0.45,32s:0.45",
    "AA:0.25,99-22,AJs-A2s,AQo-A8o,K2s+,K9o+,Q2s+,Q9o+,J6s+,J9o+,T6s+,T9o,96s+,95s:0.5,98o,86s+,"
    "85s:0.5,75s+,74s:0.5,64s+,63s:0.5,54s,53s:0.5,43s",
]
EIGHT_HANDS = [
    "AhKhAs,JcTcJd,QhJh9c,7c6c9s,AdKdQc,Th7h8d,5h4h2d,KsKcTd",
    "JsTs9d,AcAdTh,6h5h8s,QsQdJc,Kh3h9s,7d6d8c,AsQcTc,4s4d3c",
]
# Each has clubs and diamonds alike, and the two have hands in common.
EVEN_HANDS = [
    "AcAdKh,KcKdTs:0.5,JcTc9s,JdTd9s,Qh7c7d,Ah3c4c,Ah3d4d",
    "AcAdKh:0.25,QcQdJh,JcTc9s,JdTd9s,Ac8cTh,Ad8dTh,KhKs3h",
]


def usual(board, rules=HOLDEM, **changes):
    sizes = {"bets": {"flop": "52%", "turn": "55%", "river": "70%"}, "raises": "45%"}
    fields = {"ranges": USUAL_RANGES, "pot": 180, "stack": 910, **sizes}
    return pineapple.Spot(rules=rules, board=board, **fields | changes)


def three_cards(discard="flop", **changes):
    fields = {"board": "9h8h2c", "ranges": EIGHT_HANDS, "pot": 100, "stack": 100}
    fields |= {"rules": pineapple.Rules(discard=discard), "bets": {"flop": "all-in"}}
    return pineapple.Spot(**fields | changes)


def small(board="Qs8h3h7s", **changes):
    fields = {"rules": HOLDEM, "ranges": ["AA,88:0.5,JTs,A3s", "KK,AQs:0.3,JTs,65s"], "pot": 101}
    fields |= {"stack": 300, "bets": "60%", "raises": "2.5x"}
    return pineapple.Spot(board=board, **fields | changes)


def polarised(size, **changes):
    """Aces or nothing, against kings that can only catch a bluff."""
    fields = {"board": "2c2d7h8sJs", "ranges": ["AA,43s,53s,54s", "KK"], "pot": 1000}
    return small(**fields | {"stack": 5000, "bets": {"first": size}, "raises": None} | changes)
