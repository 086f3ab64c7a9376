"""The same odd arguments for a room, its ledger and a tournament. A refusal changes nothing."""

import inspect
import itertools

import pytest

import poker_fast as pf
from poker_fast import caribbean, pineapple
from poker_fast.ledger import Ledger
from poker_fast.room import Room, Tournament
from tests.fuzz.test_arguments import BLINDS, ODD
from tests.postgres import unsynced


def tournament():
    return Tournament(BLINDS, ["Ann", "Bo", "Cy"], chips=50, buy_in=5, seed=1)


class Scene:
    """Ann and Bo are in a hand at "t", and Ann sits at "stud". Cy has only an account."""

    def __init__(self, path):
        self.ledger = ledger = unsynced(Ledger(path))
        self.room = room = Room(ledger, now=0)
        self.tournament, self.classes = tournament(), pf.room
        room.open("t", BLINDS, now=0, clock=None)
        room.open("stud", caribbean.Rules(), now=0, clock=None)
        for name in "Ann", "Bo", "Cy":
            ledger.buy_in(name, 1000)
        for table, name in ("t", "Ann"), ("t", "Bo"), ("stud", "Ann"):
            room.sit(table, name, 100, now=0)
        ledger.hold("Cy", "side", 50)
        room.tick(0)
        room.schedule("Monday", BLINDS, now=0, starts=600, chips=50, buy_in=5)
        room.register("Monday", "Ann", now=0)
        view = room.view("t")
        self.to_act = view["names"][view["view"]["player"]]
        (self.waiting,) = {"Ann", "Bo"} - {self.to_act}
        self.turns = {
            "act": room.view("t", self.to_act)["turn"],
            "act_in_advance": room.view("t", self.waiting)["in_advance"]["turn"],
        }

    def state(self):
        views = [self.room.view(table, "Ann") for table in self.room.tables()]
        views += self.room.tournaments(), self.room.standings("Monday")
        return views, self.ledger.accounts(), self.ledger.tables(), self.tournament.to_json()


CALLS = {
    "room.open": ("new", pineapple.Rules()),
    "room.set_stakes": ("t",),
    "room.close": ("stud",),
    "room.start": ("Friday", tournament()),
    "room.tick": (),
    "room.sit": ("t", "Cy", 100),
    "room.add_chips": ("t", "Ann", 5),
    "room.leave": ("t", "Ann"),
    "room.sit_out": ("t", "Ann"),
    "room.sit_in": ("t", "Ann"),
    "room.ante": ("stud", "Ann", 5),
    "room.add_seed": ("t", "Ann", "seed"),
    "room.act": ("t", "whoever is to act", "call"),
    "room.act_in_advance": ("t", "whoever is not to act", "call any"),
    "room.wait": ("t", "Cy"),
    "room.set_terms": ("t",),
    "room.pause": ("t",),
    "room.resume": ("t",),
    "room.kick": ("t", "Ann"),
    "room.void": ("t",),
    "room.add_bot": ("t",),
    "room.schedule": ("Sunday", BLINDS),
    "room.register": ("Monday", "Cy"),
    "room.unregister": ("Monday", "Ann"),
    "room.cancel": ("Monday",),
    "room.standings": ("Monday",),
    "room.tables": (),
    "room.view": ("t",),
    "room.views": ("t", ["Ann"]),
    "room.feed": ("t",),
    "room.hand": ("t",),
    "room.histories": ("Ann",),
    "ledger.buy_in": ("Cy", 5),
    "ledger.cash_out": ("Cy", 5),
    "ledger.transfer": ("Cy", "Bo", 5),
    "ledger.hold": ("Cy", "side", 5),
    "ledger.release": ("Cy", "side"),
    "ledger.holds": ("side",),
    "ledger.accounts": (),
    "ledger.transfers": (),
    "ledger.tables": (),
    "tournament.deal": (1,),
    "tournament.names": (1,),
    "tournament.hand": (1,),
    "classes.Tournament": (BLINDS, ["Ann", "Bo"]),
    "classes.money": (250,),
}


@pytest.mark.parametrize("call", CALLS)
def test_an_odd_argument_is_taken_or_refused_whole(call, tmp_path):
    files = (tmp_path / str(number) for number in itertools.count())
    scene, (owner, method) = Scene(next(files)), call.split(".")

    def make(**changed):
        given = good | changed
        if method in scene.turns:
            name = scene.to_act if method == "act" else scene.waiting
            given |= {"name": name, "turn": scene.turns[method]} | changed
        found = getattr(getattr(scene, owner), method)(**given)
        return list(found) if method == "histories" else found

    signature = inspect.signature(getattr(getattr(scene, owner), method))
    needed = {"now": 0, "chips": 9, "starts": 5}
    good = {
        name: needed[name]
        for name, parameter in signature.parameters.items()
        if name in needed and parameter.default is parameter.empty
    } | signature.bind_partial(*CALLS[call]).arguments
    faults, before = [], scene.state()
    for name in signature.parameters:
        for at, odd in enumerate([*ODD, itertools.repeat(1), itertools.repeat("As")]):
            try:
                make(**{name: odd})
            except (pf.PokerError, TypeError):
                continue
            except Exception as error:
                faults.append(f"{name}=ODD[{at}] ({type(odd).__name__}): {error!r:.100}")
            if scene.state() != before:
                scene.ledger.audit()
                scene.ledger.close()
                scene = Scene(next(files))
                before = scene.state()
        assert scene.state() == before, name
    make()
    scene.ledger.close()
    assert not faults, "\n".join(faults)
