"""A room, before and after its matches. It stays beneath each of them, and keeps it running."""

from functools import partial

from blocks_tk.coach.roster import BY_NUMBER
from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import GracePeriod, Keymap
from blocks_tk.controller.platform import desktop
from blocks_tk.controller.platform.timing import Alarm
from blocks_tk.controller.screens.base import REMOVE_KEYS, Menu, stepped
from blocks_tk.i18n import N_, Message, _
from blocks_tk.importers.blocks import replayed
from blocks_tk.model.modes import FLIGHT_MS, HANDICAPS, LONGEST_FLIGHT_MS, PERSON, Setup
from blocks_tk.model.options import LEAGUE_RULES
from blocks_tk.network.addresses import Invitation
from blocks_tk.network.host import Host
from blocks_tk.network.live import LiveMatch
from blocks_tk.network.messages import EMOTES
from blocks_tk.network.opening import OpenRoom
from blocks_tk.network.room import MODE, Member
from blocks_tk.storage.settings import OPTIONS
from blocks_tk.view import words
from blocks_tk.view.option_cards import is_league, list_changes
from blocks_tk.view.screens import room as view
from blocks_tk.view.toolkit import widgets
from blocks_tk.view.toolkit.layer import SMALL, Command
from blocks_tk.view.toolkit.widgets import Button, Buttons, MenuRow

_POLL_MS, _GOODBYE = 16, 0.5  # the second in seconds
_FLIGHTS = 0, FLIGHT_MS, 500, 750, LONGEST_FLIGHT_MS
_RULE_ROWS = 3
_HANDICAP = N_("A handicap makes garbage rise on the stronger player's field, for an even game.")
_FLIGHT = N_("The time until an attack lands. Lag that is shorter than this changes nothing.")


class RoomScreen(Menu):
    """The rows of this menu are the rules, and then the members."""

    _match: LiveMatch | None = None  # the latest that was shown
    _shown: object = None

    def __init__(self, app: App, opened: OpenRoom, closed: Command) -> None:
        """`closed` is called once the room is."""
        super().__init__(app)
        self._opened, self.room, self._closed, self._knocks = opened, opened.room, closed, 0
        opened.saves, self._alarm = app.library.saves, Alarm(app.root, self._poll)
        self._alarm.set(1)

    def enter(self) -> None:
        self._grace = GracePeriod(Keymap(self.app.prefs.settings, [PERSON]))

    def close(self) -> None:
        self._alarm.cancel()
        self._opened.close(_GOODBYE * self.app.closed)
        self._closed()

    def _poll(self) -> None:
        app, room, chosen = self.app, self.room, self._chosen
        self._alarm.set(_POLL_MS)
        self._opened.poll()
        if chosen and chosen.id != getattr(self._chosen, "id", None):  # Somebody has left.
            self.selected = 0
        if (knock := self._waiting) and knock.id > self._knocks:
            self._knocks = knock.id
            app.sound.play("confirm")
            if app.screen is not self:
                room.notices.append(Message("{name} is waiting to be let in.", name=knock.name))
        if room.match is not self._match:
            self._match, above = room.match, app.screens[app.screens.index(self) + 1 :]
            app.show(app.make("room play", self._opened), above[0] if above else None)
        state = [*room.members.values()], room.terms, room.flight, room.trouble, room.is_playing
        if getattr(app.screen, "opened", None):
            app.screen.refresh()
        elif room.notices:
            app.tell(room.notices.popleft())
        elif app.screen is self and (state, room.closed) != self._shown:
            self._shown = state, room.closed
            self.draw()

    # What there is to choose

    @property
    def _members(self) -> list[Member]:
        return [each for each in self.room.members.values() if each.is_admitted]

    @property
    def _waiting(self) -> Member | None:
        return next((each for each in self.room.members.values() if not each.is_admitted), None)

    @property
    def _chosen(self) -> Member | None:
        return dict(enumerate(self._members, _RULE_ROWS)).get(self.selected)

    def rows(self) -> list[MenuRow]:
        room, changes = self.room, list_changes(Setup.of(MODE, 0, self.room.options))
        rules = room.rules_name or (_("League rules") if is_league(room.options) else _("Standard"))
        flight = _("{ms} ms", ms=room.flight)
        if isinstance(room, Host) and not room.chosen_flight:
            flight = words.joined([_("Automatic"), flight])
        rows = [
            MenuRow(_("Rules"), value=rules, hint=changes),
            MenuRow(_("Rounds to win"), value=str(room.options["rounds"])),
            MenuRow(_("Attack flight"), value=flight, hint=_(_FLIGHT)),
            *map(_row_of, self._members),
        ]
        if not isinstance(room, Host):
            return rows
        steps = [partial(s, room) for s in (self._step_rules, self._step_rounds, _step_flight)]
        members = (None if m.watches else partial(_step_member, room, m) for m in self._members)
        return [row._replace(step=step) for row, step in zip(rows, (*steps, *members), strict=True)]

    def _step_rules(self, host: Host, direction: int) -> None:
        """Ours, the league's, and then the Custom rules that the host has named."""
        choices = [("", {}), ("", dict.fromkeys(LEAGUE_RULES, 1))]
        choices += [(name, {**kept.options}) for name, kept in self.app.prefs.named_rules.items()]
        names = [name for name, _options in choices]
        now = names.index(host.rules_name) if host.rules_name else is_league(host.options)
        name, options = choices[(now + direction) % len(choices)]
        host.set_rules({**options, "rounds": host.options["rounds"]}, name)

    def _step_rounds(self, host: Host, direction: int) -> None:
        setting, prefs = OPTIONS[MODE]["rounds"], self.app.prefs
        prefs[setting] = stepped(setting.values, host.options["rounds"], direction)
        host.set_rules({**host.options, "rounds": prefs[setting]}, host.rules_name)

    def activate(self) -> None:
        if (button := self._main_button()).keys and button.run:
            button.run()

    def press(self, key: Key) -> bool:
        return bool(self._match and self._grace.swallows(key)) or super().press(key)

    def _main_button(self) -> Button:
        own = None if self.room.closed else self.room.members.get(self.room.me)
        if self.room.is_playing:
            return Button(_("Resume"), ["enter"], self.app.link("room play", self._opened))
        if not own or own.watches:
            return Button(_("Leave"), [] if own else ["enter"], self._leave)
        label = _("Not ready") if own.is_ready else _("Rematch") if self._match else _("Ready")
        return Button(label, ["enter"], partial(self.room.set_ready, not own.is_ready))

    def buttons(self) -> Buttons:
        yield Button(_("Leave"), ["escape"], self._leave)
        if isinstance(host := self.room, Host):
            rival = self.app.prefs.standing().even_rival
            add = partial(host.add_rival, rival.number, rival.name)
            yield Button(_("Add a rival"), ["a", "pad_y"], add)
            if self._chosen and self._chosen.id:
                yield Button(_("Remove"), REMOVE_KEYS, partial(host.remove, self._chosen.id))
        if (match := self._match) and not self.room.is_playing:
            if match.seat is not None and match.judged.result(match.seat).pieces:
                yield Button(_("Review"), ["v", "pad_x"], partial(self._open, match, "review"))
            yield Button(_("Replay"), ["w", "pad_lb"], partial(self._open, match, "viewer"))
            yield Button(_("Story"), ["t", "pad_lt"], partial(self._open, match, "rounds"))

    def other_buttons(self) -> list[Button]:
        return [Button(_("Copy"), ["c"], self._copy), *self._answers(), *self._emotes()]

    def _answers(self) -> list[Button]:
        if not (isinstance(host := self.room, Host) and (guest := self._waiting)):
            return []
        yes = Button(_("Let in"), ["y", "pad_rb"], partial(host.admit, guest.id))
        return [yes, Button(_("Refuse"), ["n", "pad_rt"], partial(host.remove, guest.id))]

    def _emotes(self) -> list[Button]:
        keys = EMOTES if self.room.members and not self.room.closed else ()
        return [Button(str(EMOTES[key]), [key], partial(self.room.emote, key)) for key in keys]

    def _copy(self) -> None:
        desktop.copy_text(self.app.root, str(self._opened.where))
        self.app.tell(Message("Copied. Paste it into a chat with your friends."))

    def _open(self, match: LiveMatch, route: str) -> None:
        self.room.set_ready(False)  # The next match would cut it short.
        self.app.load(replayed(match.entry(assisted=match.seat is None)), route)

    def _leave(self) -> None:
        has_guests = not self.room.me and any(m.id and not m.rival for m in self._members)
        if has_guests or self.room.is_playing:
            text = _("You are the host, so it ends for everyone.") * has_guests
            choices = [Button(_("Stay"), ["escape"]), Button(_("Leave"), [], self.app.back)]
            self.app.ask(_("Leave the room?"), text, choices)
        else:
            self.app.back()

    # Drawing

    def paint(self) -> None:
        self.keep_in_range()
        layer, members, rows = self.layer, self._members, self.rows()
        title = _("{name}'s room", name=members[0].name) if members else _("Join a room")
        widgets.heading(layer, title)
        banner, rest = layer.layout.body.cut_top(62, 12)
        emotes, rest = rest.cut_bottom(36, 12)
        right, left = rest.cut_right(min(rest.width * 0.42, 440), 16)
        main, right = right.cut_bottom(56, 12)
        view.draw_banner(layer, banner, *self._banner(), self._answers())
        widgets.big_button(layer, main, self._main_button(), layer.theme.accent)
        widgets.key_bar(layer, emotes, self._emotes(), centred=True)
        if not members:
            return
        listed = [(rows[n], self._note(m), m.is_ready) for n, m in enumerate(members, _RULE_ROWS)]
        view.draw_members(layer, left, listed, self, _RULE_ROWS)
        way_in, right = right.cut_top(118, 12)
        view.draw_way_in(layer, way_in, *self._way_in(), self.other_buttons()[0])
        rules, right = right.cut_top(126, 8)
        layer.plate(rules)
        widgets.menu(layer, rules, rows[:_RULE_ROWS], self)
        hint = words.shortened(rows[self.selected].hint, 170)
        layer.paragraph(right.inset(8, 0), hint, SMALL, layer.theme.dim)

    def _banner(self) -> tuple[str, str]:
        """The text and its colour."""
        room, theme, match = self.room, self.layer.theme, self._match
        if guest := self._waiting:
            text = N_("{name} wants to watch.") if guest.watches else N_("{name} wants to play.")
            return _(text, name=guest.name), theme.accent
        if room.closed or room.trouble or room.is_playing:
            return str(room.closed or room.trouble or _("The match goes on meanwhile.")), theme.warn
        text = _("The match starts when everyone is ready.")
        if sum(not each.watches for each in self._members) < 2:
            text = _("Waiting for more players.")
        if not match:
            return text, ""
        ending = _("Draw")
        if (winner := match.winner) is not None:
            name = words.seat_name(match.names[winner], match.setup.room[winner].rival)
            ending = _("{name} wins!", name=name)
        return words.joined([ending, text]), theme.good

    def _note(self, member: Member) -> str:
        parts = [_("You") * (member.id == self.room.me), _("Host") * (not member.id)]
        parts.append(_("{ms} ms", ms=member.ping) * bool(member.id and not member.rival))
        if (match := self._match) and member.name in match.names:
            seat = match.names.index(member.name)
            parts.append(_("Rounds won: {count}", count=match.wins[seat]))
            parts.append(_("{rate} attack/min", rate=words.attack_rate(match.result(seat), 0)))
        return words.joined(parts)

    def _way_in(self) -> tuple[str, str, str]:
        """The invitation's secret stays off the screen, which others may see."""
        if not isinstance(where := self._opened.where, Invitation):
            return _("Address"), str(where), _("Friends on this network find it under Join a room.")
        note = _("The relay's owner could read your names and moves.")
        note = note if where.is_encrypted else _("This room is not encrypted.")
        return _("Invitation"), f"{where.relay}/…", note


def _row_of(member: Member) -> MenuRow:
    if rival := BY_NUMBER.get(member.rival):
        rating = _("Rating {rating}", rating=rival.rating)
        return MenuRow(words.seat_name(member.name, rival), value=rating)
    rows = _("{rows} rows a minute", rows=member.handicap) if member.handicap else _("No handicap")
    return MenuRow(member.name, value=_("Watching") if member.watches else rows, hint=_(_HANDICAP))


def _step_member(host: Host, member: Member, direction: int) -> None:
    if member.rival:
        rival = BY_NUMBER[stepped(BY_NUMBER, member.rival, direction)]
        host.change(member.id, rival=rival.number, name=rival.name)
    else:
        host.change(member.id, handicap=stepped(HANDICAPS, member.handicap, direction))
    host.ask_again()


def _step_flight(host: Host, direction: int) -> None:
    host.chosen_flight = stepped(_FLIGHTS, host.chosen_flight, direction)
