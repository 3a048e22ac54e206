"""`import` and `progress`, which have the library read new games before they report."""

import time
from argparse import Namespace
from pathlib import Path

from blocks_tk.cli.printing import fields_of, meter, print_json, report
from blocks_tk.cli.records import library_of, player_of
from blocks_tk.i18n import N_, Message, Refusal, _
from blocks_tk.library import matches, progress
from blocks_tk.library.background import Background, Batch
from blocks_tk.library.games import Library
from blocks_tk.library.listing import TO_READ
from blocks_tk.library.players import Player, Players
from blocks_tk.storage.ini import fold
from blocks_tk.terminal import harmless, plain_name, warn

_NOT_YOURS = N_("You played against {name}, so that name is no longer yours.")


def import_files(args: Namespace) -> int:
    """It fails if every file is refused, or none has the name that --as gives."""
    batch, name = Batch(args.paths), plain_name(args.name or "")
    if not batch.files:
        warn(Message("There are no replays in {folder}.", folder=args.paths[0]))
    player = _owner(args, name)
    with library_of(player) as library:
        _read(library, batch)
        games = [names for names in batch.names if fold(name) in map(fold, names)]
        if games:
            old = player.aliases
            player = player.claiming(name, met=[each for names in games for each in names]).saved()
            for gone in (each for each in old if player.seat_among([each]) is None):
                warn(Message(_NOT_YOURS, name=gone))
    proposed = batch.proposed(player)
    refused = sorted((str(path), str(cause)) for path, cause in batch.refused)
    if args.json:
        failures = [{"file": file, "error": cause} for file, cause in refused]
        counts = {"added": batch.added, "duplicates": batch.duplicates, "refused": failures}
        print_json({**counts, "player": player.name, "proposed": proposed})
    else:
        counts = {"added": batch.added, "known": batch.duplicates, "refused": len(refused)}
        print(_("Added: {added}. Known already: {known}. Refused: {refused}.", **counts))
        for file, cause in refused:
            print(harmless(f"{file}: {cause}"))
    if name and batch.names and not games:
        raise Refusal("Nobody in these games is called {name}.", name=name)
    if proposed:
        names = " / ".join(proposed)
        warn(Message("If you are {name}, import these again with --as and that name.", name=names))
    return int(bool(refused) and not batch.games)


def _read(library: Library, batch: Batch) -> None:
    work = Background(library)
    work.add(batch)
    with meter(_("Importing")) as tell:
        work.finish(lambda: tell(batch.done / len(batch.files)), reviews_too=False)


def _owner(args: Namespace, name: str) -> Player:
    """The one that --profile names, or else the only one who has `name` or a name in the files."""
    players = Players(args.data_dir)
    is_new = args.profile is not None and not players.named(args.profile)
    if is_new and any(map(Path.exists, args.paths)):
        return players.add(args.profile)
    if args.profile is not None or len(everyone := players.all()) == 1:
        return player_of(args)
    names = [name]
    if not name:
        with library_of(everyone[0], read_only=True) as library:
            _read(library, trial := Batch(args.paths))
        if not trial.games:  # Nothing will be added, and the player should hear why.
            return everyone[0]
        names = [each for players in trial.names for each in players]
    owners = [player for player in everyone if player.seat_among(names) is not None]
    if len(owners) != 1:
        choices = ", ".join(player.name for player in everyone)
        raise Refusal("Say whose games these are with --profile: {names}.", names=choices)
    return owners[0]


def show_progress(args: Namespace) -> int:
    player = player_of(args)
    with library_of(player, read_only=not player.folder.exists()) as library:
        Background(library, f"todo = {TO_READ}").finish(lambda: None)
        games = progress.games_of(library, args.mode, args.against)
        if args.against and not games:
            warn(_("You have no match against {name}.", name=args.against))
        library.training.catch_up()
        status = library.training_status()
        rounds = matches.of_main_source(games)
        improved = matches.gains(rounds).items() if args.against else _gains(library, args.mode)
    totals, weak = progress.totals(games, not args.mode), matches.diagnosis_of(rounds)
    weaknesses = [{"id": gap.skill, "text": str(gap.evidence)} for gap in weak.weaknesses]
    gains = [{"id": name, "text": str(text)} for name, text in improved]
    training = fields_of(status, "lessons_done", "puzzle_rating", "mistakes_kept", "due")
    if args.json:
        print_json({**totals, "weaknesses": weaknesses, "gains": gains, "training": training})
        return 0
    stats = {name: f"{value:.2f}" for name, value in totals.pop("stats").items() if value}
    report({**totals, **stats, **training, "due": len(status.due)}, as_json=False)
    for title, found in (_("To work on"), weaknesses), (_("What has improved"), gains):
        if found:
            print("", title, *(f"  {harmless(each['text'])}" for each in found), sep="\n")
    if weak.rounds and not weaknesses:
        print("", weak.text, sep="\n")
    return 0


def _gains(library: Library, mode: str | None) -> list[tuple[str, Message]]:
    return [
        (name, Message("{mode}: {gain}", mode=games.sample.mode, gain=text))
        for games in progress.game_lists(library)
        if mode in (None, games.sample.mode)
        for name, text in progress.history(library, games, int(time.time())).gains().items()
    ]
