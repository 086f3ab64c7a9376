"""``python -m poker_fast``."""

from poker_fast.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
