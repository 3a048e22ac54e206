"""Our own replays."""

from _blake2 import blake2b  # as in hashlib, which would also load 3 MiB of OpenSSL
from collections.abc import Iterable
from time import gmtime, strftime

from blocks_tk.importers import Importer, Reading
from blocks_tk.model import played_game
from blocks_tk.model.events import Locked
from blocks_tk.model.game import Model
from blocks_tk.model.modes import BOT, Rank, Setup
from blocks_tk.model.playback import Playback
from blocks_tk.model.played_game import GameInfo, Participant, PlayedGame, Round, Side, Timeline
from blocks_tk.model.record import GameRecord
from blocks_tk.model.solo import Result
from blocks_tk.model.versus import Match
from blocks_tk.storage import replays
from blocks_tk.storage.entries import Entry


def key_of(figures: Iterable[object]) -> str:
    """From the date, the mode, and the first player's score, lines, pieces, time and attack."""
    return blake2b(" ".join(map(str, figures)).encode(), digest_size=10).hexdigest()


def info_of(entry: Entry) -> GameInfo:
    """From the header alone, which does not say who won each round."""
    setup = entry.replay.setup
    # Help that is neither editing nor a known start means that the bot played.
    watched = entry.assisted and not (setup.spec.editable or setup.is_prepared)
    bots = [keys == BOT or (watched and n == entry.seat) for n, keys in enumerate(setup.seats)]
    seats = zip(entry.names or [""] * setup.players, entry.results, bots, strict=True)
    players = (Participant(name, result, int(result.won), is_bot) for name, result, is_bot in seats)
    return GameInfo(
        key_of((entry.date, entry.mode, *entry.results[0][:5])),
        "blocks",
        entry.mode,
        entry.date,
        tuple(players),
        setup.variant,
        is_race=setup.rank is Rank.TIME,
        seat=entry.seat,
        status=played_game.ABANDONED if entry.status == played_game.PLAYING else entry.status,
        resumed=entry.resumed,
        assisted=entry.assisted,
    )


def replayed(entry: Entry) -> Reading:
    """It is refused unless it comes out as it says."""
    playback, setup = Playback(entry.replay), entry.replay.setup
    game = playback.recording.game
    rounds: list[list[tuple[Model, list[Locked], Timeline]]] = []
    winners: dict[int, int | None] = {}

    def follow_round() -> None:
        if not rounds or rounds[-1][0][0] is not game.players[0]:
            rounds.append([(model, [], Timeline(model.position)) for model in game.players])

    follow_round()
    for events in replays.verifying(entry, playback.recording, playback.load()):
        follow_round()
        for seat, event in events:
            if isinstance(event, Locked):
                rounds[-1][seat][1].append(event)
        for model, _moves, timeline in rounds[-1]:
            timeline.note_waiting(max(model.ms, 0), model.position.garbage.waiting)
        if isinstance(game, Match) and (game.between_rounds or game.over):
            winners[len(rounds) - 1] = game.round_winner
        yield game.now / max(playback.length, 1)

    def side(model: Model, moves: list[Locked], timeline: Timeline, won: bool) -> Side:
        result = Result.of(model)._replace(won=won) if isinstance(game, Match) else game.result()
        stored = {"mode": setup.mode, "options": setup.stated_options}
        return Side(GameRecord(setup.rules, setup.aim, moves), result, timeline, stored)

    played = []
    for n, seats in enumerate(rounds):
        sides = (side(*own, winners.get(n) == seat) for seat, own in enumerate(seats))
        played.append(Round(tuple(sides), winners.get(n)))
    info = info_of(entry)
    if isinstance(game, Match):
        players = zip(info.players, game.wins, strict=True)
        info = info._replace(players=tuple(each._replace(wins=wins) for each, wins in players))
    name = f"{strftime('%Y%m%d-%H%M%S', gmtime(entry.date))}-{info.key[:12]}-{entry.mode}"
    path = f"replays/{name}{replays.EXTENSION}"
    return PlayedGame(info, tuple(played), path, replays.pack(entry), playback)


def _rules(stored: played_game.StoredRules) -> GameRecord:
    setup = Setup.of(stored["mode"], options=stored["options"])
    return GameRecord(setup.rules, setup.aim, ())


IMPORTER = Importer(
    lambda data: data.startswith(replays.MAGIC),
    lambda data: replayed(replays.unpack(data, "")),
    _rules,
    (replays.EXTENSION,),
)
