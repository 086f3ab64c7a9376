"""One of several processes that move the same accounts' chips, and retry whatever fails."""

import json
import random
import sys
import time
from pathlib import Path

from poker_fast.ledger import Ledger, StorageError
from tests.ledger.club import begin, raked, settle

NAMES = ["ann", "bo", "cy"]


def step(ledger, room, number, sender, receiver):
    """The room's row says how far it has come, so a commit whose answer was lost is seen."""
    with ledger.transaction():
        ledger.dealer.check_claim(room, 1)
        if ledger.dealer.read_row(room) != str(number):
            ledger.dealer.write_rows([(room, str(number), True)])
            settle(ledger, begin(ledger, room, raked(), [receiver, sender]), raked(), ["fold"])
    ledger.transfer(sender, receiver, 7, key=f"{room} {number}")


def main(url, room, stop):
    rng, done, failures = random.Random(room), [], 0
    with Ledger(url) as ledger:
        print("ready", flush=True)
        while not Path(stop).exists():
            pair = rng.sample(NAMES, 2)
            while True:
                try:
                    step(ledger, room, len(done), *pair)
                    break
                except StorageError:
                    failures += 1
                    time.sleep(0.01)
            done.append(pair)
    print(json.dumps([done, failures]))


if __name__ == "__main__":
    main(*sys.argv[1:])
