"""A room, before and after its matches. It stays beneath each of them, and keeps it running."""

from collections.abc import Mapping
from functools import partial

from blocks_tk.coach.roster import BY_NUMBER
from blocks_tk.controller.app import App
from blocks_tk.controller.input.keyboard import Key
from blocks_tk.controller.input.keymap import GracePeriod, Keymap
from blocks_tk.controller.platform import desktop
from blocks_tk.controller.platform.timing import Alarm
from blocks_tk.controller.screens.base import REMOVE_KEYS, Menu, stepped
from blocks_tk.i18n import N_, Message, _
from blocks_tk.importers.blocks import info_of, replayed
from blocks_tk.library.listing import is_reviewable
from blocks_tk.model.modes import FLIGHT_MS, HANDICAPS, LONGEST_FLIGHT_MS, MODES, Setup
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
from blocks_tk.view.toolkit.layer import SMALL, Command
from blocks_tk.view.toolkit.widgets import (
    Button,
    Buttons,
    MenuRow,
    big_button,
    heading,
    key_bar,
    menu,
)

_POLL_MS, _GOODBYE = 16, 0.5  # the second in seconds
_FLIGHTS = 0, FLIGHT_MS, 500, 750, LONGEST_FLIGHT_MS
_HANDICAP = N_("A handicap lets so many rows of garbage rise each minute. Give it to the stronger.")
_FLIGHT = N_("The time until an attack lands. Lag that is shorter than this changes nothing.")


class RoomScreen(Menu):
    """The rows of this menu are the members, and then the rules."""

    def __init__(self, app: App, opened: OpenRoom, closed: Command) -> None:
        """`closed` is called once the room is."""
        super().__init__(app)
        self._opened, self.room, self._closed = opened, opened.room, closed
        self._host = opened.room if isinstance(opened.room, Host) else None
        self._match: LiveMatch | None = None  # the latest that was shown
        self._shown: object = None
        self._keymap = Keymap(app.prefs.settings, MODES[MODE].seats)
        self._grace, self._knocks = GracePeriod(self._keymap), 0
        opened.saves, self._alarm = app.library.saves, Alarm(app.root, self._poll)
        self._alarm.set(1)

    def enter(self) -> None:
        self._grace = GracePeriod(self._keymap)

    def close(self) -> None:
        self._alarm.cancel()
        self._opened.close(_GOODBYE * self.app.closed)
        self._closed()

    def _poll(self) -> None:
        app, room = self.app, self.room
        self._alarm.set(_POLL_MS)
        self._opened.poll()
        while room.notices:
            app.tell(room.notices.popleft())
        if (knock := self._waiting) and knock.id > self._knocks:
            self._knocks = knock.id
            app.sound.play("confirm")
            if app.screen is not self:
                app.tell(Message("{name} is waiting to be let in.", name=knock.name))
        if room.match is not self._match:
            self._match, above = room.match, app.screens[app.screens.index(self) + 1 :]
            leave = partial(app.show, None, self)
            app.show(
                app.make("room play", self._opened, room.match, leave), next(iter(above), None)
            )
        state = [*room.members.values()], room.options, room.flight, room.closed, room.trouble
        if app.screen is self and state != self._shown:
            self._shown = state
            self.draw()
        elif getattr(app.screen, "recording", None):
            app.screen.refresh()

    # What there is to choose

    @property
    def _members(self) -> list[Member]:
        admitted = (each for each in self.room.members.values() if each.is_admitted)
        return sorted(admitted, key=lambda member: member.watches)

    @property
    def _waiting(self) -> Member | None:
        return next((each for each in self.room.members.values() if not each.is_admitted), None)

    @property
    def _own(self) -> Member | None:
        return None if self.room.closed else self.room.members.get(self.room.me)

    def rows(self) -> list[MenuRow]:
        return [*map(self._member_row, self._members), *self._rule_rows()]

    def _member_row(self, member: Member) -> MenuRow:
        if member.watches:
            return MenuRow(member.name, value=_("Watching"))
        rows = _("{rows} rows a minute", rows=member.handicap)
        value, hint = rows if member.handicap else _("No handicap"), _(_HANDICAP)
        if rival := BY_NUMBER.get(member.rival):
            value, hint = _("Rating {rating}", rating=rival.rating), ""
        step = partial(self._step_member, member) if self._host else None
        return MenuRow(words.seat_name(member.name, rival), None, value, step, hint)

    def _step_member(self, member: Member, direction: int) -> None:
        assert self._host
        if member.rival:
            rival = BY_NUMBER[stepped(BY_NUMBER, member.rival, direction)]
            self._host.change(member.id, rival=rival.number, name=rival.name)
        else:
            self._host.change(member.id, handicap=stepped(HANDICAPS, member.handicap, direction))
        self._host.ask_again()

    def _rule_rows(self) -> list[MenuRow]:
        room, host = self.room, self._host
        usual = _("League rules") if is_league(room.options) else _("Standard")
        flight, changes = (
            _("{ms} ms", ms=room.flight),
            list_changes(Setup.of(MODE, 0, room.options)),
        )
        if host and not host.chosen_flight:
            flight = words.joined([_("Automatic"), flight])
        rows = [
            MenuRow(_("Rules"), None, room.rules_name or usual, self._step_rules, changes),
            MenuRow(_("Rounds to win"), None, str(room.options["rounds"]), self._step_rounds),
            MenuRow(_("Attack flight"), None, flight, self._step_flight, _(_FLIGHT)),
        ]
        return rows if host else [row._replace(step=None) for row in rows]

    def _step_rules(self, direction: int) -> None:
        """Ours, the league's, and then the Custom rules that the host has named."""
        assert self._host
        choices: list[tuple[str, Mapping[str, int]]] = [
            ("", {}),
            ("", dict.fromkeys(LEAGUE_RULES, 1)),
        ]
        choices += [(name, kept.options) for name, kept in self.app.prefs.named_rules.items()]
        room, names = self.room, [name for name, _options in choices]
        now = names.index(room.rules_name) if room.rules_name else is_league(room.options)
        name, options = choices[(now + direction) % len(choices)]
        self._host.set_rules({**options, "rounds": room.options["rounds"]}, name)

    def _step_rounds(self, direction: int) -> None:
        assert self._host
        room, setting = self.room, OPTIONS[MODE]["rounds"]
        self.app.prefs[setting] = rounds = stepped(
            setting.values, room.options["rounds"], direction
        )
        self._host.set_rules({**room.options, "rounds": rounds}, room.rules_name)

    def _step_flight(self, direction: int) -> None:
        assert self._host
        self._host.chosen_flight = stepped(_FLIGHTS, self._host.chosen_flight, direction)

    def activate(self) -> None:
        if run := self._main_button().run:
            run()

    def press(self, key: Key) -> bool:
        return bool(self._match and self._grace.swallows(key)) or super().press(key)

    def _main_button(self) -> Button:
        own = self._own
        if not own or own.watches:
            return Button(_("Leave"), [] if own else ["enter"], self._leave)
        label = _("Not ready") if own.is_ready else _("Rematch") if self._match else _("Ready")
        return Button(label, ["enter"], partial(self.room.set_ready, not own.is_ready))

    def buttons(self) -> Buttons:
        yield Button(_("Leave"), ["escape"], self._leave)
        if (host := self._host) and not host.closed:
            rival = self.app.prefs.standing().even_rival
            yield Button(
                _("Add a rival"), ["a", "pad_y"], partial(host.add_rival, rival.number, rival.name)
            )
            if 0 < self.selected < len(members := self._members):
                remove = partial(host.remove, members[self.selected].id)
                yield Button(_("Remove"), REMOVE_KEYS, remove)
        if (match := self._match) and any(match.result(n).pieces for n in range(len(match.names))):
            if match.seat is not None and is_reviewable(info_of(match.entry())):
                yield Button(_("Review"), ["v", "pad_x"], partial(self._open, match, "review"))
            yield Button(_("Replay"), ["w", "pad_lb"], partial(self._open, match, "viewer"))
            yield Button(_("Story"), ["t", "pad_lt"], partial(self._open, match, "rounds"))

    def other_buttons(self) -> Buttons:
        return [self._copy_button(), *self._answers(), *self._emotes()]

    def _answers(self) -> list[Button]:
        if not ((host := self._host) and (guest := self._waiting)):
            return []
        yes = Button(_("Let in"), ["y", "pad_rb"], partial(host.admit, guest.id))
        return [yes, Button(_("Refuse"), ["n", "pad_rt"], partial(host.remove, guest.id))]

    def _emotes(self) -> list[Button]:
        emotes = enumerate(EMOTES if self._own else ())
        return [Button(str(text), [str(n + 1)], partial(self.room.emote, n)) for n, text in emotes]

    def _copy_button(self) -> Button:
        def copy() -> None:
            desktop.copy_text(self.app.root, str(self._opened.where))
            self.app.tell(Message("Copied. Paste it into a chat with your friends."))

        return Button(_("Copy"), ["c"], copy)

    def _open(self, match: LiveMatch, route: str) -> None:
        if self._own:  # The next match would cut it short.
            self.room.set_ready(False)
        self.app.load(replayed(match.entry(assisted=match.seat is None)), route)

    def _leave(self) -> None:
        if self._host and any(each.id and not each.rival for each in self._members):
            choices = [Button(_("Stay"), ["escape"]), Button(_("Leave"), [], self.app.back)]
            self.app.ask(
                _("Leave the room?"), _("You are the host, so it ends for everyone."), choices
            )
        else:
            self.app.back()

    # Drawing

    def paint(self) -> None:
        self.keep_in_range()
        layer, members, rows = self.layer, self._members, self.rows()
        title = _("{name}'s room", name=members[0].name) if members else _("Join a room")
        heading(layer, title)
        banner, rest = layer.layout.body.cut_top(62, 12)
        emotes, rest = rest.cut_bottom(36, 12)
        right, left = rest.cut_right(min(rest.width * 0.42, 440), 16)
        main, right = right.cut_bottom(56, 12)
        view.draw_banner(layer, banner, *self._banner(), self._answers())
        big_button(layer, main, self._main_button(), layer.theme.accent)
        key_bar(layer, emotes, self._emotes(), centred=True)
        if not members:
            return
        shown = zip(members, rows, strict=False)
        listed = [
            view.MemberRow(r.label, self._note(m), m.is_ready, r.value, r.step) for m, r in shown
        ]
        view.draw_members(layer, left, listed, self)
        way_in, right = right.cut_top(118, 12)
        view.draw_way_in(layer, way_in, *self._way_in(), self._copy_button())
        rules, right = right.cut_top(126, 8)
        layer.plate(rules)
        menu(layer, rules, rows[len(members) :], self, len(members))
        hint = words.shortened(rows[self.selected].hint, 170)
        layer.paragraph(right.inset(8, 0), hint, SMALL, layer.theme.dim)

    def _banner(self) -> tuple[str, str]:
        """The text and its colour."""
        room, theme, match, own = self.room, self.layer.theme, self._match, self._own
        if guest := self._waiting:
            text = N_("{name} wants to watch.") if guest.watches else N_("{name} wants to play.")
            return _(text, name=guest.name), theme.accent
        if trouble := room.closed or room.trouble:
            return str(trouble), theme.warn
        players = [each for each in self._members if not each.watches]
        awaited = ", ".join(each.name for each in players if not each.is_ready)
        if len(players) < 2:
            text = _("Waiting for friends. You can add a rival too.")
        elif own and (own.is_ready or own.watches):
            text = _("Waiting for {names}.", names=words.shortened(awaited, 80))
        else:
            text = _("The match starts when everyone is ready.")
        if match and match.over:
            winner = match.judged.winner
            ending = _("Draw") if winner is None else _("{name} wins!", name=match.names[winner])
            return words.joined([ending, text]), theme.good
        return text, ""

    def _note(self, member: Member) -> str:
        parts = [_("You") * (member.id == self.room.me), _("Host") * (not member.id)]
        parts.append(_("{ms} ms", ms=member.ping) * bool(member.id and not member.rival))
        if (match := self._match) and member.name in match.names:
            seat = match.names.index(member.name)
            parts.append(_("Wins: {count}", count=match.wins[seat]))
            parts.append(_("{rate} attack/min", rate=words.attack_rate(match.result(seat), 0)))
        return words.joined(parts)

    def _way_in(self) -> tuple[str, str, str]:
        """The invitation's secret stays off the screen, which others may see."""
        where = self._opened.where
        if not isinstance(where, Invitation):
            return _("Address"), str(where), _("Friends on this network find it under Join a room.")
        note = _("The relay's owner can read the names and the keys of this room.")
        return (
            _("Invitation"),
            where.relay,
            note if where.is_encrypted else _("This room is not encrypted."),
        )
