"""Rooms in the window. The other players are bots on real sockets."""

import socket
from contextlib import ExitStack, closing

import pytest

from blocks_tk.network import opening
from blocks_tk.network.addresses import Invitation
from tests.network import wires
from tests.network.party import nobody, told
from tests.network.wires import joining, new_host, steer
from tests.tour import start


@pytest.fixture
def beside():
    """Keeps a room running whenever the window's events are."""

    def keep(window, opened, players=2):
        def poll():
            opened.poll()
            steer(opened.room, players)
            window.root.after(16, poll)

        poll()
        return stack.enter_context(closing(opened))

    with ExitStack() as stack:
        yield keep


def named(open_window, card):
    window = open_window()
    start(window, card)
    window.type("kim")
    return window


def lose_the_round(window, match):
    window.until(lambda: match.is_playing and window.model.piece)
    while match.is_playing and not window.model.over:
        window.tap("space")
    window.until(lambda: not match.is_playing)


def test_hosting_a_match_of_two_rounds_then_reviewing_it_and_playing_again(open_window, beside):
    window = named(open_window, "host")
    host = window.app.screen.room
    window.tap("Down", "Right")
    bob = beside(window, joining(opening.EVERYWHERE, bot=nobody)).room
    window.until(lambda: window.shows("Bob wants to play."))
    window.tap("y", "2", "Return")
    window.reach("RoomPlay")
    assert told(bob) == ["kim: Well played!"] and bob.options["rounds"] == 2
    for _round in range(2):
        lose_the_round(window, host.match)
    window.reach("Room")
    assert window.shows("Bob wins!") and bob.match.digest == host.match.digest
    (game,) = window.games("mine")
    assert (game.mode, game.opponents, game.lost, game.status) == ("online", "Bob", True, "ended")
    window.tap("v")
    window.reach("Review").until(lambda: window.app.screen.work.is_complete)
    window.tap("Escape", "t")
    window.reach("Rounds").tap("Escape", "Return")
    bob.set_ready(True)
    window.reach("RoomPlay")


def test_a_guest_plays_on_the_large_field_and_no_menu_stops_the_match(open_window, beside):
    window = named(open_window, "join")
    host = beside(window, opening.host_nearby(new_host(nobody, {})), 3)
    beside(window, joining(host.where, bot=nobody), 3)
    window.until(lambda: window.shows("2 / 8"))
    window.tap("Return")
    window.until(lambda: window.shows("Ann's room"))
    window.tap("Return")
    window.reach("RoomPlay").until(lambda: window.model.piece)
    window.tap("Left", "space")
    match = host.room.match
    window.until(lambda: match.result(2).pieces)
    assert window.model.position == match.players[2].position and not match.result(0).pieces
    window.down("Right")
    window.tap("Escape")
    horizon = match.lanes[2].horizon
    window.until(lambda: match.lanes[2].horizon > horizon + 600)
    assert window.shows("The match goes on") and not match.players[2].pressed
    window.up("Right")
    window.tap("Return")
    assert window.screen == "RoomPlay"
    host.close()
    window.reach("Room")
    assert window.shows("The host has closed the room.")
    (game,) = window.games("mine")
    assert (game.status, game.pieces, game.name) == ("abandoned", 1, "kim")
    window.wait(0.7)
    window.tap("w", "period")
    assert window.app.screen._shown.players[0].position.tally.pieces == 1
    window.tap("Escape", "Return", "Escape")
    assert window.screen == "Home" and not window.app.library.saves.saved()


def test_an_invitation_that_is_pasted_on_home_joins_through_the_relay(open_window, beside):
    window = open_window()
    with wires.relay() as (address, _process):
        host = beside(
            window, opening.host_through(new_host(), Invitation.through(f"ws://{address}"))
        )
        window.until(lambda: not host.room.trouble)
        window.root.clipboard_clear()
        window.root.clipboard_append(f"Come and play! {host.where}")
        window.shortcut("v")
        window.type("kim")
        window.until(lambda: window.shows("Ann's room"))
        assert window.shows("This room is not encrypted.") and not window.shows(host.where.secret)


def test_a_bad_address_stays_in_its_prompt_and_a_dead_one_is_explained(open_window):
    window = named(open_window, "join")
    window.tap("t")
    window.type("my room")
    assert window.screen == "Prompt" and window.shows("is neither an address")
    window.tap("Escape", "t")
    window.type(f"localhost {wires.free_port()}")
    window.until(lambda: window.shows("No room is open there."))


def test_no_socket_opens_before_host_or_join(open_window, monkeypatch):
    window = open_window()
    monkeypatch.setattr(socket, "socket", None)
    start(window, "relay")
    window.type("kim")
    assert window.shows("The relay's address")


def test_the_host_lets_a_spectator_in_during_a_match_and_reads_each_losers_story(
    open_window, beside
):
    window = named(open_window, "host")
    host = window.app.screen.room
    window.tap("a", "a", "Return")
    window.reach("RoomPlay").until(lambda: window.model.piece)
    eve = beside(window, joining(opening.EVERYWHERE, "Eve", nobody)).room
    window.until(lambda: window.shows("Eve is waiting to be let in."))
    window.tap("Escape", "y", "Return")
    window.until(lambda: eve.match and host.match.result(1).pieces)
    lose_the_round(window, host.match)
    window.reach("Room").until(lambda: eve.match.over)
    assert eve.match.digest == host.match.digest
    window.tap("t")
    window.reach("Rounds")
    for _seat in range(3):
        window.until(lambda: not window.shows("The coach is thinking…"))
        window.tap("Tab")
