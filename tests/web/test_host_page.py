"""The host's page in a browser."""

import pytest

from tests.web.pages import dialog, fill, small_targets, tap, tile

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = pytest.mark.unsanitized


def open_host_page(devices, server, size):
    page = devices.open(server.host_link, size)
    tap(page, "Manage the room")
    return page


def test_the_host_opens_a_table_with_rules_and_runs_it(devices, server):
    page, ann = open_host_page(devices, server, "phone"), server.guest("Ann")
    tap(page, "New table")
    form = dialog(page, "New table")
    form.get_by_role("switch", name="Take a seat myself").uncheck()
    form.get_by_role("switch", name="High-low").check()
    form.get_by_label("Betting").select_option(label="Pot-limit")
    form.get_by_text("More rules").click()
    fill(form, {"Name": "Den", "Small blind": 5, "Big blind": 10, "Seconds to act": ""})
    assert small_targets(page) == []
    for straddles, problem in ("20,400", "one number or two"), ("3", "straddle"):
        fill(form, {"Straddles": straddles})
        tap(form, "Open the table")
        expect(form.get_by_role("alert")).to_contain_text(problem)
    fill(form, {"Straddles": "20,40"})
    tap(form, "Open the table")
    expect(tile(page, "Den")).to_contain_text("5/10 pot-limit")
    view = ann.view("Den")
    assert view["clock"] is None
    assert view["rules"]["high_low"]
    assert view["rules"]["straddles"] == [20, 40]

    def manage(command):
        tap(tile(page, "Den"), "Manage")
        tap(dialog(page, "Den"), command)

    def happened(kind):
        ann.wait(lambda: kind in [event["type"] for event in ann.events["Den"]])

    manage("Change the rules")
    fill(dialog(page, "Change Den"), {"Small blind": 4})
    tap(page, "Save")
    expect(tile(page, "Den")).to_contain_text("4/10 pot-limit")
    assert ann.view("Den")["rules"] == view["rules"] | {"small_blind": 4}

    ben = server.guest("Ben")
    for guest in ann, ben:
        guest.ask("sit", table="Den")
    manage("Void this hand")
    tap(page, "Void the hand")
    happened("voided")
    manage("Pause")
    expect(tile(page, "Den")).to_contain_text("Paused")
    manage("Resume")
    happened("resumed")
    manage("Add an expert bot")
    expect(page.get_by_role("button", name="Remove Bot")).to_be_visible()
    tap(page, "Kick Ben")
    tap(page, "Kick")
    happened("kicked")
    tap(page, "Close the table")
    tap(dialog(page, "Close Den?"), "Close the table")
    ann.ask("leave", table="Den")
    expect(page.get_by_text("No table is open.")).to_be_visible()


def test_the_host_sees_who_is_up_and_manages_guests_and_invitations(devices, server):
    server.host.ask("open", table="Den", game="pineapple", values={"pause": 600})
    guests = {name: server.guest(name) for name in ("Ann", "Ben")}
    for guest in guests.values():
        guest.ask("sit", table="Den")
    ann = guests["Ann"]
    folder = ann.wait(lambda: ann.view("Den")["deciding"])[0]["name"]
    (winner,) = guests.keys() - {folder}
    guests[folder].ask("act", table="Den", action="fold", turn=guests[folder].view("Den")["turn"])

    page = open_host_page(devices, server, "desktop")
    tap(page, "Players")
    rows = page.get_by_role("region", name="Up and down").get_by_role("button")
    expect(rows).to_contain_text([f"{winner}10,001", "Host", f"{folder}9,999"])
    expect(rows).to_contain_text(["+1", "0", "\N{MINUS SIGN}1"])
    rows.last.click()
    tap(page, "Give or take chips")
    fill(page, {"Chips": 500})
    tap(page, "Confirm")
    expect(rows.last).to_contain_text("10,499")
    expect(rows.last).to_contain_text("\N{MINUS SIGN}1")  # a gift is no win
    rows.last.click()
    tap(page, "Revoke access")
    tap(page, "Revoke")
    expect(rows.last).to_contain_text("Revoked")

    tap(page, "Links")
    tap(page, "Invite")
    page.get_by_label("Guests arrive at").select_option(label="Den")
    tap(page, "Make the link")
    shown = dialog(page, "Invite friends")
    expect(shown.get_by_role("img", name="QR code")).to_be_visible()
    tap(shown, "Copy link")
    expect(page.get_by_text("The link is copied.")).to_be_visible()
    secret = shown.get_by_role("textbox").input_value().rpartition("/")[2]
    assert server.connect().ask("invitation", invitation=secret)["table"] == "Den"
    tap(shown, "Close")
    listed = page.get_by_role("listitem").filter(has_text="To Den")
    tap(listed, "Revoke")
    expect(listed).to_be_hidden()
    with pytest.raises(Exception, match="unauthorized"):
        server.connect().ask("invitation", invitation=secret)


def test_the_host_is_told_of_a_table_that_has_failed(devices, server, monkeypatch):
    from poker_fast.room._cash_table import CashTable

    with monkeypatch.context() as broken:
        broken.setattr(CashTable, "_start_hand", lambda *_: 1 / 0)
        server.host.ask("open", table="Den", game="pineapple", values={"bots": 1})
        server.host.ask("sit", table="Den")
        server.host.wait(lambda: server.host.view("Den")["failed"])
    page = open_host_page(devices, server, "phone")
    expect(page.get_by_role("alert")).to_contain_text("Den was stopped by a fault")
    tap(page, "Try again")
    expect(page.get_by_role("alert")).to_be_hidden()
    assert not server.host.view("Den")["failed"]
