"""The types of what a room sends: ``TableView`` for a view, and ``Event`` for a feed's events.

They are plain dicts and lists. ``json_schema`` describes the same for clients in other languages.
A later release may add keys and types of event, so ignore those that you do not know. Events that
release 0.1 stored lack the keys that are newer.
"""

import json
from importlib.resources import files
from typing import Any, Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

Cards: TypeAlias = list[str]
GameName: TypeAlias = Literal["caribbean", "pineapple", "ofc"]


def json_schema() -> dict[str, Any]:
    """Returns the JSON Schema whose ``$defs`` have each of these types by name."""
    schema: dict[str, Any] = json.loads(files(__package__).joinpath("schema.json").read_bytes())
    return schema


# The parts of a hand. Lists go by seat, and a view's ``names`` says who has each seat.


class Rows(TypedDict):
    """An OFC board, or the cards that an action places on it."""

    top: Cards
    middle: Cards
    bottom: Cards


class Offer(TypedDict):
    """A legal action. One with no ``action`` is a range of them, such as the sizes of a raise."""

    kind: str
    action: str | None
    """The text to send."""
    chips: NotRequired[int]
    """What it costs."""
    least: NotRequired[int]
    """The least total of a raise, which is sent as "raise 12"."""
    most: NotRequired[int]
    card: NotRequired[str]
    runs: NotRequired[int]
    count: NotRequired[int]
    """How many cards to place. They are sent by row, as "Qs / 9c9d / AcKc"."""
    room: NotRequired[dict[str, int]]
    """The free places in each row."""


class Step(TypedDict):
    """A step of a hand's history, with only the cards that the viewer saw."""

    kind: str
    seat: int | None
    cards: Cards
    chips: int
    action: str | None
    street: NotRequired[int]
    total: NotRequired[int]
    """The seat's whole bet in this round."""
    run: NotRequired[int]
    runs: NotRequired[int]
    rows: NotRequired[Rows | None]


class Pot(TypedDict):
    """A main pot or a side pot, and the seats that can win it."""

    amount: int
    eligible: list[int]


class Share(TypedDict):
    """A winner's part of a pot."""

    seat: int
    name: str
    chips: int
    odd_chip: bool


class Award(Pot):
    """A pot as it was divided, on one run of the board."""

    high: list[Share]
    low: list[Share]
    rake: int
    run: int


class ShownHand(TypedDict):
    """A hand that was turned up."""

    seat: int
    name: str
    cards: Cards
    hand: str
    best_five: NotRequired[Cards]
    low_five: NotRequired[Cards]
    run: NotRequired[int]


class PineappleResult(TypedDict):
    """How a hand of Crazy Pineapple ended."""

    payoffs: list[int]
    rake: int
    boards: list[Cards]
    hands: list[ShownHand]
    pots: list[Award]


class Settlement(TypedDict):
    """What a seat of Caribbean Stud won or lost on each of its wagers."""

    outcome: str
    wagers: dict[str, int]


class StudResult(TypedDict):
    """How a round of Caribbean Stud ended. The dealer has the last seat."""

    payoffs: list[int]
    hands: list[ShownHand]
    settlements: list[Settlement]


class ScoredRow(TypedDict):
    """A row of a finished OFC board."""

    cards: Cards
    hand: str
    royalty: int
    jokers: NotRequired[dict[str, str]]
    """The card that each joker stands for."""


class ScoredBoard(TypedDict):
    """A finished OFC board. ``fantasyland`` is the number of cards that it earns, or 0."""

    board: str
    top: ScoredRow
    middle: ScoredRow
    bottom: ScoredRow
    fouled: bool
    royalties: int
    fantasyland: int


class Pairing(TypedDict):
    """What the first of two seats won from the second."""

    seats: list[int]
    rows: dict[str, int]
    scoop: int
    royalties: int
    points: int
    chips: int


class OpenFaceResult(TypedDict):
    """The score sheet of a hand of OFC."""

    payoffs: list[int]
    stake: int
    boards: list[ScoredBoard]
    pairings: list[Pairing]
    points: list[int]
    chips: list[int]
    rake: int
    raked: list[int]


class _Hand(TypedDict):
    rules: dict[str, Any]
    seat_count: int
    seat: int | None
    """The viewer's seat."""
    player: int | None
    """The seat that the hand is waiting for."""
    cards: Cards
    legal_actions: list[Offer]
    history: list[Step]


class PineappleHand(_Hand):
    """A hand of Crazy Pineapple, as one player sees it."""

    game: Literal["pineapple"]
    result: PineappleResult | None
    button: int
    starting_stacks: list[int]
    stacks: list[int]
    discards: Cards
    street: int
    board: Cards
    boards: list[Cards]
    discarding: bool
    showing: bool
    most_runs: int
    to_call: int
    bets: list[int]
    committed: list[int]
    folded: list[bool]
    all_in: list[bool]
    shown: list[Cards]
    pot: int
    pots: list[Pot]


class Stakes(TypedDict):
    """What a player of Caribbean Stud puts up before the deal."""

    ante: int
    progressive: bool
    five_plus_one: int


class StudHand(_Hand):
    """A round of Caribbean Stud, as one player sees it."""

    game: Literal["caribbean"]
    result: StudResult | None
    dealer_cards: Cards
    stakes: list[Stakes]
    meter: int | None
    decisions: list[str]


class OpenFaceHand(_Hand):
    """A hand of OFC, as one player sees it."""

    game: Literal["ofc"]
    result: OpenFaceResult | None
    button: int
    starting_stacks: list[int] | None
    stacks: list[int] | None
    discards: Cards
    dead: Cards
    boards: list[Rows]
    stake: int
    fantasyland: list[int]
    repeats: list[int]


# The parts of a table. Times are those of the ``now`` that the room is given.


class Status(TypedDict, total=False):
    """What bears on a player's next hand, such as a missed blind. Each game has its own keys."""

    waits_for_big_blind: bool
    owes: int
    """The chips to post, so as to be dealt in at once."""
    fantasyland: int
    """The number of cards of a Fantasyland that is due, or 0."""
    waits_for_fantasyland: bool
    stakes: Stakes | None
    """The antes placed for the next deal."""


class Player(Status):
    """Someone in a chair."""

    name: str
    chair: int
    seat: int | None
    """Their seat in the last hand."""
    chips: int
    sitting_out: bool
    away: bool
    """Whether their turns are played for them at once."""
    leaving: bool
    bot: bool
    time_bank: float


class Deadline(TypedDict):
    """A player who must decide or take a chair, and by when. A time bank runs from then."""

    name: str
    deadline: float | None


class InAdvance(TypedDict):
    """The actions that the viewer may choose before their turn, for ``Room.act_in_advance``."""

    turn: str
    choices: list[Offer]
    chosen: str | None


class BuyIn(TypedDict):
    """The chips with which the viewer may sit down."""

    least: int
    most: int


class NextStake(TypedDict):
    """The next stake of an OFC table, and the hands until it starts."""

    stake: int
    hands: int


class Blinds(TypedDict, total=False):
    """What a tournament's level plays for. OFC has only the ``stake``, and Pineapple the others."""

    small_blind: int
    big_blind: int
    ante: int
    big_blind_ante: int
    stake: int


class NextLevel(TypedDict):
    """A tournament's next level, which comes after so many ``hands`` or else at a ``time``."""

    level: int
    blinds: Blinds
    hands: int | None
    time: float | None
    """None if the levels go by hands, and while their clock is stopped."""


class _Terms(TypedDict):
    table: str
    game: GameName
    rules: dict[str, Any]
    chairs: int
    min_buy_in: int
    max_buy_in: int
    clock: float | None
    pause: float
    time_bank: float
    bot_seconds: float
    runout_seconds: float


class _Details(TypedDict, total=False):
    stake: int
    """The chips for a point in OFC, at the level in force."""
    next_stake: NextStake
    fantasyland_stake: int
    """It replaces the stake in a Fantasyland hand that is in play or next."""
    meter: int
    """The progressive jackpot."""
    tournament: str
    """Only a tournament's table has this and the next keys."""
    level: int
    """The level of the hand in play, or else of the next hand, from 0."""
    blinds: Blinds
    next_level: NextLevel | None
    break_until: float | None
    hand_for_hand: bool
    offer: int | None
    """The number of a deal that is on offer. The standings have its terms."""


class TableView(_Terms, _Details):
    """A table as it stands."""

    number: int
    """The number of the last event that the view includes."""
    closed: bool
    paused: bool
    failed: bool
    """Whether it is paused because of an error."""
    players: list[Player]
    commitment: str
    """The hash of the next shuffle."""
    seeds: list[str]
    next_deal: float | None
    hand: int | None
    """The last hand's number in the ledger."""
    names: list[str]
    """The last hand's players, by seat."""
    button: int | None
    """The button's chair."""
    view: PineappleHand | OpenFaceHand | StudHand | None
    deciding: list[Deadline]
    deadline: float | None
    """The viewer's deadline, or else that of the first player who is deciding."""
    turn: str | None
    """The label to send with the viewer's next action."""
    decided: str | None
    """The viewer's action, while it waits for the seats before theirs."""
    in_advance: InAdvance | None
    closing: NotRequired[bool]
    bomb_pot: NotRequired[int | None]
    """The ante, if the next hand is a bomb pot."""
    waiting: NotRequired[list[Deadline]]
    """The waiting list. A chair is kept for each who has a deadline."""
    return_seconds: NotRequired[float]
    buy_in: NotRequired[BuyIn]


# A tournament.


class TournamentSummary(TypedDict):
    """A tournament's terms, as ``Room.schedule`` takes them, and how far it has got."""

    name: str
    game: GameName
    rules: dict[str, Any]
    status: Literal["registering", "running", "finished", "cancelled"]
    over: bool
    paused: bool
    starts: float
    min_players: int
    buy_in: int
    fee: int
    chips: int
    chairs: int
    late_seconds: float
    re_entries: int
    add_on: int
    add_on_chips: int
    level_hands: int | None
    level_seconds: float | None
    break_every: float | None
    break_seconds: float
    entries_open: bool
    entries_close: float
    level: int
    """The level of the next hand, from 0."""
    blinds: Blinds
    hands_dealt: int
    """The most hands that any one table has dealt."""
    seconds_played: float
    """The time played without breaks and pauses, as of the last hand or other change."""
    on_break: bool
    hand_for_hand: bool
    players: int
    entries: int
    left: int
    """The players who are at its tables."""
    pool: int


class Entrant(TypedDict):
    """A player in a tournament. ``chips`` are as of their last settled hand."""

    name: str
    bot: bool
    entries: int
    add_ons: int
    has_add_on: bool
    """Whether they have had the add-on of their latest entry."""
    table: str | None
    chips: int
    place: int | None
    prize: int | None


class Place(TypedDict):
    """Where a player finished, from 1, and the money won."""

    name: str
    place: int
    prize: int


class DealOffer(TypedDict):
    """A prize deal. Its ``deadline``, and ICM ``amounts``, are set once no hand is in play."""

    number: int
    by_icm: bool
    amounts: dict[str, int] | None
    seconds: float
    deadline: float | None
    accepted: list[str]


class Standings(TournamentSummary):
    """A tournament as it stands."""

    levels: list[Blinds]
    prizes: list[int]
    """The money for each place, from the first. It grows with the pool until entries close."""
    entrants: list[Entrant]
    tables: dict[str, dict[str, int]]
    out: list[str]
    """Those who are out, and have no place yet."""
    finishes: list[Place]
    offer: DealOffer | None


# Events.


class _Event(TypedDict):
    number: int
    time: float


class Terms(_Event, _Terms, _Details):
    """The table has opened, or its buy-ins or timings have changed."""

    type: Literal["opened", "terms"]


class NewStakes(_Event):
    """The hands to come have other stakes."""

    type: Literal["stakes"]
    rules: dict[str, Any]
    stake: int
    min_buy_in: int
    max_buy_in: int
    bomb_pot: int | None


class TableNotice(_Event):
    """The table will close after this hand, has closed, or goes on after a pause."""

    type: Literal["closing", "closed", "resumed"]


class Paused(_Event):
    """The table has stopped."""

    type: Literal["paused"]
    failed: bool


class Sat(_Event, Status):
    """A player has taken a chair."""

    type: Literal["sat"]
    name: str
    chair: int
    chips: int
    bot: bool


class SatIn(_Event, Status):
    """A player is back in the game."""

    type: Literal["sat_in"]
    name: str


class PlayerNotice(_Event):
    """Something about a player. One who is ``back`` was away, and has acted.

    One who has ``decided`` waits for the seats before theirs, and their action stays hidden. One
    who is ``out`` has lost their chips in a tournament, and has left their chair.
    """

    type: Literal["sat_out", "timeout", "back", "leaving", "kicked", "decided", "out"]
    name: str


class ChipsMoved(_Event):
    """A player has added chips, or has left with them."""

    type: Literal["added", "left"]
    name: str
    chips: int


class Waiting(_Event):
    """The waiting list has changed."""

    type: Literal["waiting"]
    waiting: list[Deadline]


class Ante(_Event, Stakes):
    """A player has put up their stakes for the next deal."""

    type: Literal["ante"]
    name: str


class MeterMoved(_Event):
    """Another table has moved the jackpot that this one shares."""

    type: Literal["meter"]
    meter: int


class Commitment(_Event):
    """The hash of the next shuffle."""

    type: Literal["commitment"]
    commitment: str


class Seed(_Event):
    """A player's text has been mixed into the next shuffle."""

    type: Literal["seed"]
    name: str
    seed: str


class Draw(_Event):
    """The card that each player drew for the first button."""

    type: Literal["draw"]
    cards: dict[str, str]


class Dealt(_Event, _Details):
    """A hand has begun. ``stacks`` are those before it."""

    type: Literal["hand"]
    hand: int
    names: list[str]
    stacks: dict[str, int]
    button: int | None
    commitment: str


class Played(_Event, Step):
    """A step of the hand. ``name`` is None for the dealer's."""

    type: Literal["play"]
    name: str | None
    text: str


class Turn(_Event):
    """A player is to decide, or has a new deadline. Only they are sent the last three keys."""

    type: Literal["turn"]
    name: str
    seat: int
    deadline: float | None
    time_bank: float
    turn: NotRequired[str]
    cards: NotRequired[Cards]
    legal_actions: NotRequired[list[Offer]]


class _Ended(_Event):
    type: Literal["result"]
    hand: int
    net: dict[str, int]
    """The payoffs, by name."""
    text: str


class PineappleEnded(_Ended, PineappleResult):
    """A hand of Crazy Pineapple is over."""


class OpenFaceEnded(_Ended, OpenFaceResult):
    """A hand of OFC is over."""


class StudEnded(_Ended, StudResult):
    """A round of Caribbean Stud is over."""

    rake: int


class Voided(_Event):
    """The house has called off the hand, and every stake is returned."""

    type: Literal["voided"]
    hand: int


class Stacks(_Event, _Details):
    """Where everyone stands after a hand. ``status`` leaves out those whose status is empty."""

    type: Literal["stacks"]
    stacks: dict[str, int]
    status: dict[str, Status]


class TournamentNews(_Event, _Details):
    """The level or its clock has changed, or a break, hand for hand or an offer begun or ended."""

    type: Literal["tournament"]


class Moved(_Event):
    """A tournament has moved a player ``to`` another of its tables."""

    type: Literal["moved"]
    name: str
    to: str


class Finished(_Event, Place):
    """The place of a player whose last table this was is final, and their prize is paid."""

    type: Literal["finished"]


Event: TypeAlias = (
    Terms
    | NewStakes
    | TableNotice
    | Paused
    | Sat
    | SatIn
    | PlayerNotice
    | ChipsMoved
    | Waiting
    | Ante
    | MeterMoved
    | Commitment
    | Seed
    | Draw
    | Dealt
    | Played
    | Turn
    | PineappleEnded
    | OpenFaceEnded
    | StudEnded
    | Voided
    | Stacks
    | TournamentNews
    | Moved
    | Finished
)
