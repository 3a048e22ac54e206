"""Opening a room, and finding one to join. No socket opens before these."""

from functools import partial
from time import perf_counter

from blocks_tk.controller.app import App
from blocks_tk.controller.platform import desktop
from blocks_tk.controller.screens.base import Menu
from blocks_tk.i18n import N_, Refusal, _
from blocks_tk.network import discovery, opening
from blocks_tk.network.addresses import Address, Invitation, destination_of, relay_of
from blocks_tk.network.guest import Guest
from blocks_tk.network.host import Host
from blocks_tk.network.room import MODE
from blocks_tk.storage.settings import RELAY
from blocks_tk.training.rivals.pilot import Crew
from blocks_tk.view import words
from blocks_tk.view.toolkit.layer import SMALL, Command
from blocks_tk.view.toolkit.table import Column, draw_table
from blocks_tk.view.toolkit.widgets import Button, Buttons, button_row, empty_notice, heading

_POLL_MS = 100
_HIDDEN = N_("Guest Wi-Fi and firewalls can hide a room. Then type its address, or use a relay.")
_COLUMNS = Column(N_("Host"), 0.45), Column(N_("Players"), 0.2), Column(N_("Address"), 0.35)


def host_nearby(app: App) -> None:
    _with_name(app, partial(_host, app, None))


def host_through_relay(app: App) -> None:
    def accept(text: str) -> Command:
        app.prefs[RELAY] = relay = relay_of(text)
        return partial(_host, app, Invitation.through(relay))

    hint = _("Blocks runs none. Anyone with a server can start one, with: blocks-tk relay")
    _with_name(app, app.link("prompt", _("The relay's address"), hint, app.prefs[RELAY], accept))


def join_invited(app: App, text: str) -> None:
    _with_name(app, partial(_join, app, False, destination_of(text)))


def find_rooms(app: App) -> None:
    _with_name(app, lambda: app.show(Rooms(app)))


def _with_name(app: App, then: Command) -> None:
    """The others need a name to know this player by. It is asked for once."""

    def accept(name: str) -> Command:
        app.update_player(app.players.rename(app.player, name))
        return then

    if app.player.given_name:
        then()
    else:
        app.open("prompt", _("Your name"), _("The others in the room will see it."), "", accept)


def _host(app: App, invitation: Invitation | None) -> None:
    host = Host(app.player.name, app.prefs.settings.handlings()[0], (crew := Crew()).pilot_for)
    host.set_rules(app.prefs.settings.options(MODE))
    opened = opening.host_through(host, invitation) if invitation else opening.host_nearby(host)
    app.open("room", opened, crew.close)


def _join(app: App, watches: bool, where: Address | Invitation) -> None:
    guest = Guest(app.player.name, app.prefs.settings.handlings()[0], lambda _setup, _seat: None)
    guest.watches = watches
    app.open("room", opening.join(guest, where), lambda: None)


class Rooms(Menu):
    _typed, _watches = "", False

    def enter(self) -> None:
        self._finder = discovery.Finder(discovery.broadcast_addresses())
        self._found: list[discovery.FoundRoom] = []

    def leave(self) -> None:
        self._finder.close()

    close = leave

    def tick(self) -> None:
        """The selection stays with its room as others come and go."""
        chosen = [each.address for each in self._found[self.selected :][:1]]
        self._found = self._finder.poll(perf_counter())
        places = (n for n, each in enumerate(self._found) if each.address in chosen)
        self.selected = next(places, 0)

    def refresh(self) -> None:
        self.app.alarm.set(_POLL_MS)
        super().refresh()

    def count(self) -> int:
        return len(self._found)

    def cells(self, index: int) -> list[str]:
        name, address, players, seats = self._found[index]
        return [name, f"{players} / {seats}", str(address)]

    def activate(self) -> None:
        if self._found:
            _join(self.app, self._watches, self._found[self.selected].address)
        else:
            self._type()

    def other_buttons(self) -> list[Button]:
        typing = Button(_("Type an address"), ["t", "pad_x"], self._type)
        pasting = Button(_("Paste an invitation"), ["p", "pad_y"], self._paste)
        return [*[Button(_("Join"), ["enter"], self.activate)] * bool(self._found), typing, pasting]

    def buttons(self) -> Buttons:
        yield self.back_button()
        label = _("{option}: {value}", option=_("Only watch"), value=words.on_off(self._watches))
        yield Button(label, ["w", "pad_lb"], partial(setattr, self, "_watches", not self._watches))

    def shortcut(self, name: str) -> bool:
        if name == "paste":
            self._paste()
        return name == "paste"

    def paint(self) -> None:
        layer = self.layer
        foot, rest = layer.layout.body.cut_bottom(52, 12)
        heading(layer, _("Join a room"))
        button_row(layer, foot, self.other_buttons(), 12, lit=bool(self._found))
        if self._found:
            draw_table(layer, rest, _COLUMNS, self)
        else:
            empty_notice(layer, rest, _("Looking for rooms on this network…"))
            layer.centred(rest, rest.middle + 54, _(_HIDDEN), SMALL, layer.theme.dim)

    def _type(self) -> None:
        def accept(text: str) -> Command:
            self._typed = text
            return partial(_join, self.app, self._watches, destination_of(text))

        hint = _("The host's screen shows it.")
        self.app.open("prompt", _("The room's address"), hint, self._typed, accept)

    def _paste(self) -> None:
        if not (text := desktop.pasted_text(self.app.root)):
            raise Refusal("First copy the invitation that the host has sent you.")
        _join(self.app, self._watches, destination_of(text))
