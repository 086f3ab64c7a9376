"""When to bet: best play, a simple rule, or the caller's own function."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from typing import SupportsIndex, TypeAlias

from poker_fast._binding import caribbean as core
from poker_fast._support.checks import check_choice, check_type, printable, short_repr
from poker_fast._support.chunks import Progress, check_progress
from poker_fast.cards import CARDS, Card, CardsLike, exactly, format_cards, mask_of
from poker_fast.caribbean import tabulation
from poker_fast.caribbean.actions import Action, read_action
from poker_fast.caribbean.rules import (
    Rules,
    any_ante,
    check_bool,
    check_rules,
    depends_on_ante,
    refuse_no_ante,
)
from poker_fast.caribbean.settlement import QUALIFYING, gains_by_code
from poker_fast.caribbean.views import RoundView, View, to_act
from poker_fast.errors import FileFormatError, PokerError
from poker_fast.values import evaluate

Player: TypeAlias = Callable[[View], str | bool]
StrategyLike: TypeAlias = "str | Strategy | Player"

BEST = "best"
_LEAST_BET = {
    "akj83": evaluate("As Kd Jc 8c 3c"),
    "pair": evaluate("2s 2d 5c 4c 3c"),
    "ace-king": QUALIFYING,
    "always": 0,
}
PRESETS = (BEST, *_LEAST_BET)
_SPOT_CHECKS_PER_VALUE = 3


class Strategy:
    """A decision for every hand and upcard, stored as a table that the core can look up.

    A strategy pickles, and is fixed once it is built: ``"best"`` stays the best play for the rules
    and ante given here, wherever it is used.

    Args:
        source: ``"best"``, ``"akj83"``, ``"pair"``, ``"ace-king"``, ``"always"``, or a function.
            The function gets a ``View`` with no side bet placed, and returns an action, or ``True``
            for a bet. It is called about five million times. It must treat the four suits alike,
            ignore the order of the cards, and draw no random numbers.
        rules: The table's rules, or ``None`` for the default ones.
        ante: The ante in chips. It is needed where a cap makes best play depend on it, and for a
            function wherever a cap can bind.
        suits: ``False`` promises that the function looks only at the hand's value and the upcard's
            rank, which takes a fiftieth of the calls.
        progress: A function that is called with the work done and the total.

    Raises:
        PokerError: The name is unknown, or a spot check finds that the function breaks a promise.
        RulesError: The ante is needed, and none was given.

    Example:
        >>> from poker_fast import caribbean
        >>> str(caribbean.Strategy("pair").action("As Kd Jc 8c 3c", "2h"))
        'fold'
    """

    __slots__ = ("_name", "_table")

    def __init__(
        self,
        source: StrategyLike = BEST,
        rules: Rules | None = None,
        ante: int | None = None,
        *,
        suits: bool = True,
        progress: Progress | None = None,
    ) -> None:
        rules = check_rules(rules)
        ante, suits = None if ante is None else any_ante(rules, ante), check_bool("suits", suits)
        check_progress(progress)
        self._name: str
        self._table: core.StrategyTable
        if isinstance(source, Strategy):
            self._name, self._table = source._name, source._table
        elif isinstance(source, str):
            self._name = check_choice("strategy", source, PRESETS, PokerError)
            if source == BEST:
                self._table = tabulation.from_choices(best_choices(rules, ante))
            else:
                self._table = tabulation.from_threshold(_LEAST_BET[source])
        elif callable(source):
            decide = _decider(source, rules, any_ante(rules, ante))
            self._name = printable(str(getattr(source, "__name__", type(source).__name__)))
            self._table = tabulation.from_function(decide, suits, progress)
            _spot_check(self._table, decide, suits)
        else:
            raise TypeError(
                f"a strategy is a name or a function of a view, not {short_repr(source)}"
            )

    @property
    def name(self) -> str:
        """Returns the preset's name, or the function's."""
        return self._name

    def action(self, player_cards: CardsLike, upcard: SupportsIndex | str) -> Action:
        """Returns the strategy's action for these five cards against this upcard."""
        cards, up = exactly("the player's hand", player_cards, 5), Card(upcard)
        mask_of(cards, (up,))
        return Action.BET if tabulation.look_up(self._table, cards, up) else Action.FOLD

    def __call__(self, view: View | RoundView) -> Action:
        """Returns the strategy's action for a view of a ``Hand`` or a ``Round``."""
        return self.action(to_act(view).cards, view.upcard)

    def __getstate__(self) -> tuple[object, ...]:
        return 1, self._name, *self._table

    def __setstate__(self, state: tuple[object, ...]) -> None:
        version, name, rows, cells, suit_sets = state
        if version != 1:
            raise FileFormatError(
                f"a pickled strategy of version {short_repr(version)} cannot be read"
            )
        self._name = check_type("name", name, str)
        self._table = core.StrategyTable(
            check_type("rows", rows, array),
            check_type("cells", cells, array),
            check_type("suit sets", suit_sets, bytes),
        )

    def __repr__(self) -> str:
        return f"<caribbean.Strategy {self._name}>"


def best_choices(rules: Rules, ante: int | None) -> array[int]:
    """Returns the core's best play. Without an ante, it must be the same at every ante allowed."""
    choices = core.best_choices(gains_by_code(rules, rules.min_ante if ante is None else ante))
    # The odds only fall as the ante rises, so play that agrees at both limits agrees between them.
    if ante is None and depends_on_ante(rules) and choices != best_choices(rules, rules.max_ante):
        refuse_no_ante(rules)
    return choices


def table_of(strategy: StrategyLike, rules: Rules, ante: int) -> core.StrategyTable:
    """Returns the core's lookup table for anything that ``Strategy`` takes."""
    return Strategy(strategy, rules, ante)._table


def _decider(player: Player, rules: Rules, ante: int) -> tabulation.Decide:
    """Wraps the caller's function of a view as a function of the cards that returns a bool."""
    meter = rules.progressive.meter if rules.progressive else None
    table = vars(View(seat=0, rules=rules, ante=ante, cards=(), dealer_cards=(), meter=meter))
    new, fill, bet, fold = object.__new__, object.__setattr__, Action.BET.value, Action.FOLD.value

    def decide(cards: tuple[Card, ...], dealer: tuple[Card]) -> bool:
        # Called millions of times, so the view is built and the answer read by the shortest way.
        view, fields = new(View), table.copy()
        fields["cards"], fields["dealer_cards"] = cards, dealer
        fill(view, "__dict__", fields)
        answer = player(view)
        if answer is True or answer is False:
            return answer
        if isinstance(answer, str):
            return answer == bet or (answer != fold and read_action(answer) == bet)
        try:
            return check_bool("", answer)
        except TypeError:
            raise TypeError(
                f"a strategy must return 'bet', 'fold', True or False, not {short_repr(answer)}"
            ) from None

    return decide


def _spot_check(table: core.StrategyTable, decide: tabulation.Decide, suits: bool) -> None:
    """Asks again about hands of every value, in random suits and a random order."""
    from random import Random

    random = Random(0)
    for ranks, flush in list(tabulation.rank_sets()) * _SPOT_CHECKS_PER_VALUE:
        suit = random.randrange(4)
        hand = [
            CARDS[4 * rank + each]
            for rank in set(ranks)
            for each in ([suit] if flush else random.sample(range(4), ranks.count(rank)))
        ]
        cards, upcard = tuple(random.sample(hand, 5)), random.choice(CARDS)
        if upcard in cards or decide(cards, (upcard,)) == tabulation.look_up(table, cards, upcard):
            continue
        allowed = "treat the suits alike" if suits else "ignore the suits (since suits=False)"
        raise PokerError(
            f"the strategy plays {format_cards(cards)} against {upcard} unlike an equal hand: "
            f"it must {allowed}, ignore the order of the cards, and draw no random numbers"
        )
