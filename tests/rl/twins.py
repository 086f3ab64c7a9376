"""Settings under which the core's tables are held to the plain environments."""

from poker_fast import ofc

RAISE_SIZES = [(0.5, 1, 2), (), (0.33, 0.34, 0.33, 7.5), [n / 8 for n in range(32, 0, -1)]]

_RICH = ofc.RUSSIAN.changed(top={"QQ": 150}, bottom={"full_house": 400})
_EASY = {"progressive": True, "repeat_middle": True, "repeat_same_cards": True}
OFC_RULES = [
    (ofc.Rules(), 2),
    (ofc.Rules(**_EASY, button_always_moves=True, rake=ofc.Rake("12.5", cap=3)), 3),
    (ofc.Rules(**_EASY, repeat="classic", early_fantasyland=True), 3),
    (ofc.Rules(progressive=True, repeat_needs_both=True, rake=ofc.Rake(50), scoop_bonus=9), 2),
    (ofc.Rules(repeat="never", button_always_moves=True, royalties=_RICH), 2),
    (ofc.Rules(fantasyland=False), 3),
    (ofc.Rules(middle="deuce"), 2),
    (ofc.Rules(jokers=1), 2),
    (ofc.Rules(**_EASY, jokers=2), 3),
]
