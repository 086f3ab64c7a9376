"""What a betting decision costs, by a chart before the flop or a solve of the turn or river.

``decisions`` chooses between ``charts`` and ``solves``, which both return the record of ``prices``.
``spots`` hands a decision to the solver. docs/reference/review.md has the method.
"""

from poker_fast.pineapple.pricing.decisions import method_for, price
from poker_fast.pineapple.pricing.prices import Method, Price
from poker_fast.pineapple.pricing.spots import may_have_spot, spot_at

__all__ = ["Method", "Price", "may_have_spot", "method_for", "price", "spot_at"]
