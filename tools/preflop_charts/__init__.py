"""Makes the preflop charts that ship, and measures the solver where that takes minutes."""
