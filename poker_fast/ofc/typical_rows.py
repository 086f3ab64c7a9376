"""What a board's rows are likely to win from an opponent whose board is not known."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence

from poker_fast.ofc.rules import Rules

# By middle and jokers: the strengths that are evenly spaced among the live tops, middles and
# bottoms of the quick player's self-play. tools/ofc_typical_rows.py prints them.
_QUANTILES = {
    ("high", 0): (
        (523, 843, 1070, 1306, 1436, 1503, 1727, 1987, 2065, 2190,
         2278, 4571, 6581, 7094, 7179, 7262, 7400, 7561, 7617, 7860),
        (2056, 4426, 5017, 5615, 6288, 7274, 7691, 7796, 7965, 9092,
         9407, 9709, 10029, 10353, 10919, 11808, 12592, 13531, 17281, 21246),
        (6696, 9998, 10604, 10925, 11303, 13195, 14692, 17879, 18776, 20594,
         21020, 21388, 21726, 22026, 22399, 22739, 25238, 26199, 27032, 28976),
    ),
    ("deuce", 0): (
        (684, 1149, 1373, 1540, 1846, 1998, 2163, 2212, 2324, 5983,
         6789, 7179, 7393, 7449, 7515, 7617, 7692, 7777, 7860, 7916),
        (4966, 5836, 6751, 7246, 8627, 9347, 10217, 10637, 11117, 12633,
         12933, 13413, 14313, 14493, 15213, 16969, 17449, 22505, 22505, 22505),
        (4902, 6715, 7369, 9115, 10385, 10894, 11005, 11265, 11333, 11887,
         13254, 14713, 15323, 19374, 20858, 21887, 24640, 26514, 27363, 28324),
    ),
    ("high", 1): (
        (648, 909, 1202, 1425, 1540, 1843, 2036, 2163, 2278, 4525,
         6664, 7094, 7179, 7262, 7386, 7449, 7561, 7617, 7748, 7916),
        (2140, 4652, 5290, 6160, 7458, 7729, 7857, 8501, 9106, 9413,
         9729, 10053, 10607, 11485, 11913, 12638, 13261, 14454, 17879, 21816),
        (7545, 10366, 10937, 11633, 13533, 14424, 15036, 18477, 19075, 20651,
         21082, 21482, 21931, 22336, 22663, 25035, 26386, 27032, 27662, 31372),
    ),
    ("high", 2): (
        (741, 1048, 1412, 1503, 1844, 2065, 2212, 2324, 5767, 7087,
         7128, 7216, 7262, 7386, 7427, 7561, 7617, 7699, 7860, 7916),
        (4107, 4973, 5947, 7408, 7731, 7924, 8802, 9122, 9441, 9992,
         10334, 10890, 11786, 12302, 12644, 13215, 14091, 15648, 17879, 22236),
        (9392, 10655, 11019, 13220, 14126, 14723, 17580, 18776, 19075, 20792,
         21353, 21929, 22335, 22608, 24720, 26370, 27032, 27443, 30474, 34861),
    ),
}  # fmt: skip


def row_points(rules: Rules, strengths: Sequence[int]) -> float:
    """Returns the points expected from the three rows and the scoop, against a typical live board.

    ``strengths`` are the core's values of the rows. The rows are taken to win independently.
    """
    top, middle, bottom = [
        bisect_left(typical, strength) / len(typical)
        for typical, strength in zip(_QUANTILES[rules.middle, rules.jokers], strengths, strict=True)
    ]
    scoop = top * middle * bottom - (1 - top) * (1 - middle) * (1 - bottom)
    return 2 * (top + middle + bottom) - 3 + rules.scoop_bonus * scoop
