"""When a hand was played, from PHH's fields for the date, the time and the zone."""

from __future__ import annotations

import re
from datetime import UTC, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from poker_fast.histories._notation import SITE_TIME, Fields

# Sites write these all the year round, so each follows its region's summer time.
_REGIONS = {
    "ET": "America/New_York",
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "AT": "America/Halifax",
    "NT": "America/St_Johns",
    "AKT": "America/Anchorage",
    "BRT": "America/Sao_Paulo",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "EET": "Europe/Athens",
    "MSK": "Europe/Moscow",
    "ACT": "Australia/Adelaide",
    "AET": "Australia/Sydney",
    "NZT": "Pacific/Auckland",
}
_HOURS_AHEAD = {
    **{"HT": -10, "HST": -10, "AKST": -9, "AKDT": -8, "PST": -8, "PDT": -7, "MST": -7, "MDT": -6},
    **{"CST": -6, "CDT": -5, "EST": -5, "EDT": -4, "AST": -4, "ADT": -3, "ART": -3, "UTC": 0},
    **{"GMT": 0, "Z": 0, "BST": 1, "WEST": 1, "CEST": 2, "EEST": 3, "IST": 5.5, "ICT": 7},
    **{"CCT": 8, "HKT": 8, "SGT": 8, "AWT": 8, "AWST": 8, "JST": 9, "KST": 9, "ACST": 9.5},
    **{"AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13},
}
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-])(\d\d?)(?::?(\d\d))?")


@lru_cache(maxsize=64)
def _zone(name: str) -> tzinfo | None:
    """Returns the zone of an abbreviation, an offset or an IANA name, or ``None`` if unknown."""
    upper = name.upper()
    try:
        if upper in _HOURS_AHEAD:
            return timezone(timedelta(hours=_HOURS_AHEAD[upper]))
        if found := _OFFSET.fullmatch(upper):
            offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
            return timezone(offset if found[1] == "+" else -offset)
        return ZoneInfo(_REGIONS.get(upper, name))
    except (KeyError, ValueError, OSError):
        return None


def played_at(fields: Fields) -> datetime | None:
    """Returns the hand's start in UTC, or ``None`` if its date or its zone cannot be told.

    A date with no time is midnight, and a time with no zone is in UTC. The site's own clock
    comes before the player's, since every copy of a hand has the same one.
    """
    if isinstance(fields.get(SITE_TIME), dict):
        fields = fields[SITE_TIME]
    names = [fields[name] for name in ("time_zone", "time_zone_abbreviation") if fields.get(name)]
    zones = [_zone(str(name).strip()[:64]) for name in names or ["UTC"]]
    zone, clock = next(filter(None, zones), None), fields.get("time", time())
    try:
        if isinstance(clock, str):
            clock = time.fromisoformat(clock)
        if not isinstance(clock, datetime):
            clock = datetime.combine(
                datetime(fields["year"], fields["month"], fields["day"]), clock
            )
        zone = clock.tzinfo or zone
        return clock.replace(tzinfo=zone).astimezone(UTC) if zone else None
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
