"""Who may come in: members with their tokens, and invitations. Only a secret's hash is kept."""

from __future__ import annotations

import hashlib
import secrets
from dataclasses import asdict, dataclass, field, replace
from itertools import count

from poker_fast._support.checks import check_type, short_repr
from poker_fast.errors import IllegalActionError, RulesError
from poker_fast.ledger import Ledger
from poker_fast.room import Room
from poker_fast.seating import check_name
from poker_fast.web import _limits as limits
from poker_fast.web._names import likeness, tidy_name
from poker_fast.web._rows import Rows
from poker_fast.web._wire import RequestError

_ID_DIGITS = 16


@dataclass(frozen=True, kw_only=True)
class Identity:
    """A visitor as your own sign-in knows them. The ``sign_in`` of an ``App`` returns one.

    Attributes:
        name: The name of their account in the ledger, so it must be theirs alone and never change.
        host: Whether they may run the room: open tables, schedule tournaments and remove players.
    """

    name: str
    host: bool = False

    def __post_init__(self) -> None:
        check_name(self.name)
        check_type("host", self.host, bool)


@dataclass(frozen=True, kw_only=True)
class Member:
    """A person who may sign in. ``names`` are the accounts that they have had, newest last."""

    names: list[str]
    host: bool = False
    tokens: dict[str, bool] = field(default_factory=dict)
    """By hash, oldest first, whether each has been used."""

    @property
    def name(self) -> str:
        """The name under which they play."""
        return self.names[-1]


@dataclass(frozen=True, kw_only=True)
class Invitation:
    """A link that admits ``uses`` more guests until it ``expires``, and may lead to a ``table``."""

    table: str | None
    made: float
    expires: float
    uses: int


def digest(secret: str) -> str:
    """Returns what is stored of a secret. With 192 random bits it needs no salt."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _new_secret() -> str:
    return secrets.token_urlsafe(24)


def _with_token(member: Member, token: str, *, used: bool) -> Member:
    """Returns the member with one more token. Past the limit, unused tokens are dropped first."""
    kept = sorted(member.tokens, key=member.tokens.__getitem__)[1 - limits.TOKENS :]
    tokens = {key: state for key, state in member.tokens.items() if key in kept}
    return replace(member, tokens=tokens | {digest(token): used})


class Members:
    """The members and invitations of a room.

    Each method commits its change to the ledger, and only then makes it in memory.
    """

    def __init__(self, ledger: Ledger, room: Room, rows: Rows) -> None:
        self._ledger, self._room, self._rows = ledger, room, rows
        self.by_name: dict[str, Member] = {}
        self._by_token: dict[str, str] = {}
        self._looks: dict[str, str] = {}  # by likeness, every account's name
        after = None
        while page := ledger.accounts(after=after, limit=1000):
            self._looks |= {likeness(one.name): one.name for one in page}
            after = page[-1].name
        for stored in rows.read_all("member").values():
            self._remember(Member(**stored))
        stored = rows.read_all("invitation")
        self._invitations = {key: Invitation(**fields) for key, fields in stored.items()}

    def _remember(self, member: Member) -> Member:
        for name in member.names:
            for key in self.by_name.pop(name, member).tokens:
                self._by_token.pop(key, None)
            self._looks[likeness(name)] = name
        self.by_name[member.name] = member
        self._by_token |= dict.fromkeys(member.tokens, member.name)
        return member

    def _write(self, member: Member) -> None:
        self._rows.write("member", dict.fromkeys(member.names) | {member.name: asdict(member)})
        if member.name not in self._ledger and len(member.names) == 1:
            self._ledger.buy_in(member.name, limits.STARTING_CHIPS)

    def _store(self, member: Member) -> Member:
        with self._room.batch():
            self._write(member)
        return self._remember(member)

    def named(self, name: str) -> Member:
        """Returns the member who has this name."""
        if name not in self.by_name:
            raise IllegalActionError(f"there is no member named {short_repr(name)}")
        return self.by_name[name]

    def _free_name(self, typed: str, own: list[str]) -> str:
        name = tidy_name(typed)
        other = name if name in self._ledger else self._looks.get(likeness(name))
        if other is not None and other not in own:
            cause = "is taken" if other == name else "looks too much like one that is taken"
            raise RulesError(f"the name {short_repr(name)} {cause}")
        return name

    def host(self) -> Member:
        """Returns the host, who is made at the first call."""
        if found := next((one for one in self.by_name.values() if one.host), None):
            return found
        names = ("Host" if number == 1 else f"Host {number}" for number in count(1))
        name = next(name for name in names if likeness(name) not in self._looks)
        return self._store(Member(names=[name], host=True))

    def vouched_for(self, identity: Identity) -> Member:
        """Returns the member that an application has signed in."""
        known = self.by_name.get(identity.name) or Member(names=[identity.name])
        member = replace(known, host=identity.host)
        return member if member == self.by_name.get(identity.name) else self._store(member)

    def with_token(self, token: str) -> Member:
        """Returns the member whose token this is."""
        if (key := digest(token)) not in self._by_token:
            raise RequestError("unauthorized", "this link is not valid: ask the host for another")
        member = self.by_name[self._by_token[key]]
        if not member.tokens[key]:
            member = self._store(replace(member, tokens=member.tokens | {key: True}))
        return member

    def new_token(self, member: Member, *, alone: bool = False) -> str:
        """Returns a new token, which is ``alone`` if it ends all the member's others."""
        token, kept = _new_secret(), replace(member, tokens={}) if alone else member
        self._store(_with_token(kept, token, used=alone))
        return token

    def revoke(self, member: Member) -> None:
        """Ends all of a member's tokens."""
        self._store(replace(member, tokens={}))

    def rename(self, member: Member, typed: str) -> Member:
        """Moves a member, who must hold no chips at a table, to an account of another name."""
        name = self._free_name(typed, member.names)
        renamed = replace(member, names=[*[old for old in member.names if old != name], name])
        if len(renamed.names) > limits.NAMES:
            raise RequestError("limit", f"a member has at most {limits.NAMES} names in all")
        with self._room.batch():
            if name != member.name and (chips := self._ledger.account(member.name).available):
                self._ledger.transfer(member.name, name, chips)
            self._write(renamed)
        return self._remember(renamed)

    def invitations(self, now: float) -> dict[str, Invitation]:
        """Returns by id the invitations that can still be used."""
        return {key[:_ID_DIGITS]: one for key, one in self._open_invitations(now).items()}

    def _open_invitations(self, now: float) -> dict[str, Invitation]:
        return {
            key: one for key, one in self._invitations.items() if one.uses and one.expires > now
        }

    def _keep_invitations(self, kept: dict[str, Invitation]) -> None:
        new = {key: asdict(one) for key, one in kept.items() if key not in self._invitations}
        with self._room.batch():
            self._rows.write("invitation", dict.fromkeys(self._invitations.keys() - kept) | new)
        self._invitations = kept

    def invite(self, invitation: Invitation) -> tuple[str, str]:
        """Stores an invitation, and returns its id and its secret."""
        kept, secret = self._open_invitations(invitation.made), _new_secret()
        if len(kept) >= limits.INVITATIONS:
            raise RequestError("limit", f"at most {limits.INVITATIONS} invitations may be open")
        self._keep_invitations(kept | {digest(secret): invitation})
        return digest(secret)[:_ID_DIGITS], secret

    def revoke_invitation(self, id: str) -> None:
        """Ends an invitation. Those who came in by it stay."""
        kept = {key: one for key, one in self._invitations.items() if key[:_ID_DIGITS] != id}
        if len(kept) == len(self._invitations):
            raise IllegalActionError("there is no such invitation")
        self._keep_invitations(kept)

    def invitation(self, secret: str, now: float) -> Invitation:
        """Returns the invitation that has this secret."""
        found = self._invitations.get(digest(secret))
        if not found or not found.uses or found.expires <= now:
            message = "this invitation is not valid, or has run out: ask the host for another"
            raise RequestError("unauthorized", message)
        return found

    def join(self, secret: str, typed: str, now: float) -> tuple[Member, str]:
        """Uses an invitation once, and returns the new guest and their token."""
        invitation, token = self.invitation(secret, now), _new_secret()
        if sum(bool(one.tokens) and not one.host for one in self.by_name.values()) >= limits.GUESTS:
            raise RequestError("limit", f"the room has its {limits.GUESTS:,} guests already")
        member = _with_token(Member(names=[self._free_name(typed, [])]), token, used=True)
        used = replace(invitation, uses=invitation.uses - 1)
        with self._room.batch():
            self._write(member)
            self._rows.write("invitation", {digest(secret): asdict(used)})
        self._invitations[digest(secret)] = used
        return self._remember(member), token
