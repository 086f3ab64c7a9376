"""One spelling for each currency."""

from __future__ import annotations

from typing import Any

_SIGNS = {
    "USD": ("$", "US$"),
    "EUR": ("€",),
    "GBP": ("£",),
    "CAD": ("C$", "CA$"),
    "AUD": ("A$", "AU$"),
    "NZD": ("NZ$",),
    "HKD": ("HK$",),
    "BRL": ("R$",),
    "INR": ("₹", "RS", "RS."),
    "RUB": ("₽",),
    "USDT": ("₮",),
}
_CODES = {sign: code for code, signs in _SIGNS.items() for sign in signs}


def set_currency(fields: dict[str, Any]) -> None:
    """Sets ``fields["currency"]`` to a code, read from that field or ``currency_symbol``.

    A sign that has no one code, such as the yen's and the yuan's, stands for itself.
    """
    given = fields.get("currency") or fields.get("currency_symbol")
    if isinstance(given, str) and (name := given.strip().upper()):
        fields["currency"] = _CODES.get(name, name)
