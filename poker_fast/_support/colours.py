"""The colours of actions and of equities, which terminals, pages and notebooks share.

Each is dark enough for white text.
"""

from __future__ import annotations

from collections.abc import Sequence

_ACTIONS = {
    "fold": "#3f6fb5",
    "check": "#2e8b57",
    "call": "#2e8b57",
    "discard the highest": "#7a4fb0",
    "discard the middle": "#1f8793",
    "discard the lowest": "#a8741a",
}
_SMALLEST_BET, _LARGEST_BET = (0xD9, 0x53, 0x3F), (0x6E, 0x14, 0x20)
_PASSIVE = "#3b4a5e"
_SHADES = ("#9c2f2f", "#a8602a", "#77772b", "#3f7f3f", "#1f6f50")  # from the worst to the best


def colours(actions: Sequence[str]) -> list[str]:
    """Returns a colour for each action. The bets come last, and darken with their size."""
    found = [_ACTIONS[action] for action in actions if action in _ACTIONS]
    bets = len(actions) - len(found)
    for size in range(bets):
        ends = zip(_SMALLEST_BET, _LARGEST_BET, strict=True)
        found.append("#" + bytes(a + (b - a) * size // max(bets - 1, 1) for a, b in ends).hex())
    return found


def chart_colours(actions: Sequence[str]) -> list[str]:
    """Returns a preflop chart's colours. The first is dull, so that hands that play stand out."""
    return [_PASSIVE, *colours(actions)[1:]]


def shades(equities: Sequence[float]) -> list[str]:
    """Returns a colour for each equity, from red for the worst of them to green for the best."""
    worst = min(equities, default=0)
    spread = max(equities, default=0) - worst or 1
    return [_SHADES[round((one - worst) / spread * (len(_SHADES) - 1))] for one in equities]
