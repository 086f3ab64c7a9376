"""``python -m benchmarks``: every speed bar, as ratios. Further arguments go to pytest."""

import sys
from pathlib import Path

import pytest

if __name__ == "__main__":
    raise SystemExit(pytest.main([str(Path(__file__).parent), *sys.argv[1:]]))
