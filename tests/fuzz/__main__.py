"""``python -m tests.fuzz SECONDS``: fuzzes every parser in turn, with new seeds, for that long."""

import secrets
import sys
import time

from tests.fuzz.parsers import parsers, run

end, seed = time.monotonic() + float(sys.argv[1]), secrets.randbits(32)
print(f"from seed {seed}", flush=True)
tried = accepted = 0
while time.monotonic() < end:
    for name in parsers():
        accepted += run(name, seed + tried, 500)
        tried += 500
print(f"{tried:,} inputs, {accepted:,} accepted, no fault")
