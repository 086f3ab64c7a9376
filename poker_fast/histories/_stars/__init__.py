"""PokerStars' text, which most sites and converters write, as the fields of PHH."""
