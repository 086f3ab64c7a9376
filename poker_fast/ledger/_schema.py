"""The ledger's schema for SQLite. PostgreSQL gets the same tables in its own types."""

from __future__ import annotations

from poker_fast.ledger._store import Connection

APPLICATION_ID = int.from_bytes(b"PkrF")
VERSION = 3

HOUSE_ACCOUNTS = ("rake", "fees", "caribbean", "jackpots", "bots", "corrections")
_SHARES = ", ".join(f"{account} INTEGER NOT NULL" for account in HOUSE_ACCOUNTS)

# A file is known by these very statements, so none of them may be reworded. The rows of a hand
# that stay are only ever appended, so that they fill their pages.
LAYOUT = (
    "CREATE TABLE about (version INTEGER NOT NULL, is_backup INTEGER NOT NULL)",
    """CREATE TABLE accounts (name TEXT PRIMARY KEY, balance INTEGER NOT NULL,
    held INTEGER NOT NULL, bought INTEGER NOT NULL, hands INTEGER NOT NULL,
    crc INTEGER NOT NULL)""",
    """CREATE TABLE holds (table_name TEXT NOT NULL, name TEXT NOT NULL, chips INTEGER NOT NULL,
    crc INTEGER NOT NULL)""",
    "CREATE UNIQUE INDEX holds_by_table ON holds (table_name, name)",
    f"CREATE TABLE house ({_SHARES}, crc INTEGER NOT NULL)",
    f"""CREATE TABLE takings (day INTEGER NOT NULL, table_name TEXT NOT NULL, {_SHARES},
    crc INTEGER NOT NULL, PRIMARY KEY (day, table_name)) WITHOUT ROWID""",
    """CREATE TABLE transfers (id INTEGER PRIMARY KEY, sender TEXT, receiver TEXT,
    chips INTEGER NOT NULL, time INTEGER NOT NULL, key TEXT, house TEXT, table_name TEXT,
    reason TEXT, after_result INTEGER NOT NULL, crc INTEGER NOT NULL)""",
    "CREATE UNIQUE INDEX transfers_by_key ON transfers (key)",
    "CREATE INDEX transfers_by_sender ON transfers (sender, id)",
    "CREATE INDEX transfers_by_receiver ON transfers (receiver, id)",
    """CREATE TABLE tables (name TEXT PRIMARY KEY, revision INTEGER NOT NULL, state TEXT,
    hand INTEGER, crc INTEGER NOT NULL)""",
    "CREATE INDEX tables_with_state ON tables (name) WHERE state IS NOT NULL",
    """CREATE TABLE hands (id INTEGER PRIMARY KEY, game TEXT NOT NULL, table_name TEXT NOT NULL,
    started INTEGER NOT NULL, seats TEXT NOT NULL, for_money INTEGER NOT NULL, commitment TEXT,
    reveal TEXT, crc INTEGER NOT NULL)""",
    "CREATE UNIQUE INDEX hands_by_commitment ON hands (commitment)",
    "CREATE INDEX hands_by_game ON hands (game, id)",
    "CREATE TABLE in_play (hand INTEGER PRIMARY KEY, saved TEXT NOT NULL, crc INTEGER NOT NULL)",
    """CREATE TABLE results (id INTEGER PRIMARY KEY, hand INTEGER NOT NULL, time INTEGER NOT NULL,
    voided INTEGER NOT NULL, payoffs TEXT NOT NULL, house TEXT NOT NULL, saved TEXT NOT NULL,
    crc INTEGER NOT NULL)""",
    "CREATE UNIQUE INDEX results_by_hand ON results (hand)",
    """CREATE TABLE hands_of (name TEXT NOT NULL, game TEXT NOT NULL, id INTEGER NOT NULL,
    PRIMARY KEY (name, game, id)) WITHOUT ROWID""",
    """CREATE TABLE results_of (name TEXT NOT NULL, game TEXT NOT NULL, id INTEGER NOT NULL,
    PRIMARY KEY (name, game, id)) WITHOUT ROWID""",
    "CREATE TABLE claims (room TEXT PRIMARY KEY, claim INTEGER NOT NULL)",
    """CREATE TABLE room_rows (name TEXT PRIMARY KEY, live INTEGER NOT NULL, state TEXT NOT NULL,
    crc INTEGER NOT NULL)""",
    "CREATE INDEX room_rows_by_life ON room_rows (live, name)",
    """CREATE TABLE feeds (table_name TEXT NOT NULL, last INTEGER NOT NULL, events BLOB NOT NULL,
    crc INTEGER NOT NULL)""",
    "CREATE UNIQUE INDEX feeds_by_table ON feeds (table_name, last)",
)
TABLES = tuple(one.split()[2] for one in LAYOUT if one.startswith("CREATE TABLE"))


def too_new(version: int) -> str:
    """Returns why a ledger of a later release is refused."""
    return (
        f"is a ledger of version {version}, and this release reads up to {VERSION}: "
        "upgrade poker-fast"
    )


def create(db: Connection) -> None:
    """Makes the tables of an empty ledger in an SQLite file."""
    for statement in LAYOUT:
        db.execute(statement)
    db.execute("INSERT INTO about VALUES (?, 0)", (VERSION,))
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {VERSION}")
