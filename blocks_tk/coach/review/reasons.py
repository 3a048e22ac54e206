"""Why a move is worse than another, in words, from what differs between the lines that follow."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, takewhile
from typing import NamedTuple

from blocks_tk.coach.bot.evaluation import weights_for
from blocks_tk.coach.bot.features import FeatureCounter, Features
from blocks_tk.coach.bot.interface import VisibleState
from blocks_tk.coach.bot.routes import safe_height
from blocks_tk.coach.matches.defeat import is_dead
from blocks_tk.coach.matches.statistics import before_digging, dug_by
from blocks_tk.coach.review.lines import clear_name, prize, steps_of, t_spin_lines
from blocks_tk.coach.review.measuring import END, RACES, Finding, Measurement
from blocks_tk.coach.review.plans import still_covered
from blocks_tk.i18n import N_, NOTHING, Message, joined
from blocks_tk.model.events import Locked
from blocks_tk.model.geometry import Geometry
from blocks_tk.model.modes import Aim
from blocks_tk.model.pieces import Move, Piece
from blocks_tk.model.reach import moves_in
from blocks_tk.model.record import GameRecord, played
from blocks_tk.model.scoring import QUAD

_DEEP = 3  # rows of a well that only an I fills cleanly
_FORESEEN = 4  # pieces; a chance that lies further ahead is no fair lesson
_SHALLOW = 3  # cells on top of a hole
_MUCH = 3  # rows, cleared or sent, by which two lines must differ for that to be the reason
_FAIR_SHARE = 0.5  # of the dearest difference, that the one which is named must cost at least
_PLAIN, _FAIR, _SLIGHT, _FAINT = 1.5, 0.9, 0.2, 0.0  # how clear a problem is; 0 makes no lesson
_OPENING = 14  # pieces
_LASTING = 5  # moves for which a fault must have stayed, for that to be said
_LONG = 8  # and for it to be plain that the player had no plan for it

_CONCERNS = {  # of each fault
    **dict.fromkeys(("hole", "blocked-well", "planning"), "holes"),
    **dict.fromkeys(("garbage", "burying", "repair"), "digging"),
    **dict.fromkeys(("t-slot", "missed-clear", "combo", "burn"), "attack"),
    **dict.fromkeys(("height", "defence"), "height"),
    **dict.fromkeys(("rough", "deep-well"), "surface"),
}
_PRICED_BY = {
    "holes": ("holes", "sealed", "hole_rows"),
    "digging": ("buried", "lid"),
    "attack": ("ready", "slot_1", "slot_2", "slot_3"),
    "height": ("height", "danger", "spike"),
    "surface": ("bumps", "steps", "cliffs", "misfits", "pits", "shafts"),
}
_A_ROW = 150  # sent or dug, in the bot's values
_SOON_LOST = Message("The round was soon lost, and the better move leaves a way to survive.")


class Reason(NamedTuple):
    text: Message
    title: str = ""  # untranslated
    fault: str = ""
    cells: int = 0  # those that the text speaks of, as bits, before the move's rows clear
    line: tuple[Move, ...] = ()  # the better move, played on to what the text promises
    clarity: float = 1  # how plainly the two fields show it


class _Problem(NamedTuple):
    fault: str
    title: str
    text: Message
    cells: int = 0
    shown_by: int = 0  # the moves of the better line that it takes to see the difference
    clarity: float = _FAINT
    is_whole: bool = False  # whether the text already tells what the better line does


def explain(game: GameRecord, moves: Sequence[Locked], measured: Measurement) -> Reason | None:
    """What is wrong with the first of `moves`. The others are what the player did next.

    It is the problem that costs most. None if that shows only at the end of a long line.
    """
    pair = _LinePair(game, moves, measured)
    if slip := pair.slip():
        return slip
    kinds = [pair.broken_chain, pair.blocking, pair.spoilt, pair.holes, pair.undug]
    kinds += pair.missed, pair.shape, pair.repairs, pair.later, pair.surface
    prices = pair.prices()
    problems = (problem for kind in kinds for problem in kind() if problem.shown_by <= _FORESEEN)
    dearest = sorted(problems, key=lambda problem: -prices[_CONCERNS[problem.fault]])
    least = _FAIR_SHARE * max(prices.values())
    # What the move plainly does is named, whatever the ends of the two lines make of it.
    fair = (p for p in dearest if prices[_CONCERNS[p.fault]] >= least or p.clarity == _PLAIN)
    plainest = sorted(fair, key=lambda problem: -problem.clarity)
    named = chain(pair.fatal(), pair.defence(), pair.passed_up(), plainest, pair.holes())
    return next(map(pair.with_remedy, named), None)


class _LinePair:
    """Two lines from one position. Each generator yields the problems of one kind that hold."""

    def __init__(self, game: GameRecord, moves: Sequence[Locked], measured: Measurement) -> None:
        rules, position = game.rules, moves[0].before
        self.rules, self.geometry, self.measured = rules, rules.geometry, measured
        self.weights, self.moves = weights_for(rules, game.aim).stack, moves
        self.sight = VisibleState.of(rules, position)
        self.scoring = game.aim in (Aim.SCORE, Aim.ATTACK)
        self.attacking = game.aim is Aim.ATTACK
        self.racing = game.aim in RACES
        self.counter = FeatureCounter(self.geometry, safe_height(rules, self.sight))
        self.before = Features(*self.counter.measure(self.sight.bits))
        self.my_line = steps_of(self.counter, played(rules, position, *measured.played))
        self.best_line = steps_of(self.counter, played(rules, position, *measured.better))
        self.mine, self.best, self.piece = self.my_line[0], self.best_line[0], moves[0].piece.kind
        self.my_end, self.best_end = self.my_line[-1].stack, self.best_line[-1].stack
        # Nothing counts as missed that the player still could get, or really got, just after.
        self.my_sequels = [step.event for step in self.my_line], moves[: len(self.best_line) + 1]
        self.payoff = self._payoff()
        covered = (list(still_covered(self.geometry, sequel)) for sequel in self.my_sequels)
        # After how many more moves the covered cells are open again, if they ever are.
        self.mended_in = min((each.index(0) for each in covered if 0 in each), default=None)
        self.shut_for = sum(map(bool, still_covered(self.geometry, moves))) - 1  # real moves
        self.to_dig = before_digging(moves)
        self.best_to_dig = before_digging([step.event for step in self.best_line])
        # Cells are often covered on purpose by a clear, and just before a big one.
        self.is_for_a_clear = bool(self.mine.clear.lines or any(map(_prize_of, moves[:QUAD])))
        *_sooner, left = still_covered(self.geometry, moves[:2])
        self.is_skim = bool(self.mine.covered and self.mine.clear.lines and not left)

    def prices(self) -> dict[str, float]:
        """What each concern costs the player's line, in the mean of its first move and its end."""
        weights = self.weights
        pairs = (self.mine.stack, self.best.stack), (self.my_end, self.best_end)
        prices = {
            concern: sum(
                getattr(weights, name) * (getattr(best, name) - getattr(mine, name)) / 2
                for name in names
                for mine, best in pairs
            )
            for concern, names in _PRICED_BY.items()
        }
        # Old holes that one line digs out are a matter of digging, and new ones a matter of holes.
        made = sum(step.covered.bit_count() for step in self.my_line)
        if made <= sum(step.covered.bit_count() for step in self.best_line):
            prices["digging"] += prices.pop("holes")
            prices["holes"] = 0
        prices["attack"] += self.scoring * _A_ROW * self._lead(_sent_by)
        prices["digging"] += _A_ROW * self._lead(dug_by)
        return prices

    def _lead(self, amount: Callable[[Locked], int]) -> int:
        """How much more of something the better line has."""
        best = sum(amount(step.event) for step in self.best_line)
        return best - max(sum(map(amount, sequel)) for sequel in self.my_sequels)

    def _payoff(self) -> int | None:
        """Which move of the better line makes the big clear that the player's line lacks."""
        prizes = [prize(step.clear) for step in self.best_line]
        wanted = self.scoring or self.measured.finding is Finding.MISSES_PERFECT
        if not wanted or self._lead(_prize_of) < 2:
            return None
        planned, real = (Counter(map(_prize_of, sequel)) for sequel in self.my_sequels)
        for own in (planned | real).elements():
            if own in prizes:
                prizes[prizes.index(own)] = 0
        soon = prizes[:_FORESEEN]
        return soon.index(max(soon)) if max(soon) > 1 else None

    def with_remedy(self, problem: _Problem) -> Reason:
        text, count = problem.text, max(problem.shown_by, 1)
        if self.payoff is not None and not problem.is_whole:
            step, count = self.best_line[self.payoff], max(count, self.payoff + 1)
            words = N_("In the better line, piece {number}, the {piece}, makes {clear}.")
            words = words if self.payoff else N_("The better move is {clear}.")
            name = clear_name(step.clear)
            text = joined(text, Message(words, number=self.payoff + 1, piece=step.kind, clear=name))
        elif self.best.dug and not problem.is_whole:
            text = joined(text, Message("The better move clears garbage at once."))
        is_late = self.attacking and len(self.moves) <= END and problem.fault != "top-out"
        is_lost = is_late and is_dead(self.rules, self.moves[-1])
        text = joined(text, _SOON_LOST) if is_lost else text
        is_paid = any(_prize_of(move) >= QUAD for move in self.moves[: _LASTING + 1])
        is_passing = problem.fault == "height" and self.is_for_a_clear  # The stack soon came down.
        is_passing |= problem.fault == "garbage" and is_paid and self.payoff is None
        # Nothing shows that a move mattered if the round was won just after it.
        is_moot = (is_late and not is_lost) or is_passing or self._is_debatable()
        least = _FAINT if self.attacking else _SLIGHT if self.scoring else _FAIR  # Fewer plans fit.
        clarity = max(_FAINT if is_moot else problem.clarity, least)
        line = self.measured.better[:count]
        return Reason(text, problem.title, problem.fault, problem.cells, line, clarity)

    def _is_debatable(self) -> bool:
        """Whether a player could fairly prefer their own move, or had given the round up."""
        soon, best = self.moves[:_LASTING], self.best
        kept, other = (step.after.chain.back_to_back for step in (self.mine, best))
        paid = sum(map(_sent_by, soon)) >= max(min(best.clear.attack, QUAD), 2)
        can_wait = best.clear.attack < 2 and self.before.height <= self.geometry.visible // 2
        covers_more = best.covered.bit_count() > self.mine.covered.bit_count()
        piled = all(self.geometry.mask(m.piece) & self.counter.middle for m in self.moves)
        gave_up = piled and len(self.moves) > _MUCH and is_dead(self.rules, self.moves[-1])
        has_merit = (kept > other and (paid or can_wait)) or (covers_more and not best.clear.lines)
        return gave_up or (self.scoring and has_merit)

    def slip(self) -> Reason | None:
        own, meant, cells = self.mine.event.piece, self.measured.meant, self.mine.covered
        appeared = self.geometry.spawns[own.kind]
        if meant and meant.piece.shape.mask == own.shape.mask and meant.piece.x != own.x:
            title, text = N_("One column off"), N_("The {piece} is one column from a good place.")
        elif meant:
            title = N_("One rotation off")
            text = N_("The {piece} is one rotation from a good place.")
        elif own.moved(0, appeared.y - own.y) == appeared and cells.bit_count() > _MUCH:
            title, text = N_("Dropped too soon"), N_("The {piece} fell straight from the top.")
        else:
            return None
        told = joined(Message(text, piece=own.kind), _covering(cells.bit_count()))
        return Reason(told, title, "slip", cells, (meant or self.measured.better[0],))

    def fatal(self) -> Iterator[_Problem]:
        if self.measured.finding is Finding.MISSES_PERFECT:
            text = Message("The pieces in sight could have emptied the field.")
            count, is_bare = len(self.best_line), not any(map(_prize_of, self.moves[:_LASTING]))
            clarity = _FAIR if count < _FORESEEN and is_bare else _FAINT
            yield _Problem("perfect", N_("Missed a perfect clear"), text, 0, count, clarity)
        if self.measured.finding is Finding.TOPS_OUT:
            text = Message("After this the coach finds no way to survive. Another move has one.")
            if is_dead(self.rules, self.mine.event):
                text = Message("This tops out, although another move would have survived.")
            yield _Problem("top-out", N_("Topped out"), text, is_whole=True)

    def passed_up(self) -> Iterator[_Problem]:
        """A big clear that stood ready. It teaches little if the player soon made it after all."""
        kind, clear = self.best.kind, self.best.clear
        own = *self.moves[: _LASTING + 1], *(step.event for step in self.my_line[:2])
        is_kept = any((move.piece.kind, _prize_of(move)) == (kind, prize(clear)) for move in own)
        is_wasted = self.piece == kind and not prize(self.mine.clear)
        if self.scoring and prize(clear) >= QUAD and (is_wasted or not is_kept):
            words = N_("The {piece} could have made {clear} at once.")
            text = Message(words, piece=kind, clear=clear_name(clear))
            clarity = _FAINT if is_kept else _PLAIN
            fault = "t-slot" if clear.spin else "missed-clear"
            yield _Problem(fault, N_("Passed up a big clear"), text, 0, 1, clarity, is_whole=True)

    def undug(self) -> Iterator[_Problem]:
        """Garbage that the better line clears, and the player left for longer."""
        count = self.best_to_dig + 1
        if self._lead(dug_by) > 0 and self.to_dig >= min(count, len(self.moves)):
            words = N_("In the better line, piece {number}, the {piece}, clears garbage.")
            if count == 1:
                words = N_("The {piece} could have cleared garbage at once.")
            text = Message(words, number=count, piece=self.best_line[count - 1].kind)
            text = joined(text, self._wait_for_digging())
            is_far = count > _MUCH or (count > 1 and self.sight.waiting)
            is_far |= self.attacking and self._lead(dug_by) < 2  # One row can wait for an attack.
            clarity = _FAINT if self.to_dig < _LONG or is_far else _FAIR if count > 1 else _PLAIN
            yield _Problem("garbage", N_("Left the garbage"), text, 0, count, clarity, count == 1)

    def _wait_for_digging(self) -> Message:
        text = Message("In the game, none went for the next {count} pieces.", count=self.to_dig - 1)
        return text if self.to_dig > _LASTING else NOTHING

    def defence(self) -> Iterator[_Problem]:
        waiting, cancelled = self.sight.waiting, min(self.best.clear.attack, self.sight.waiting)
        cancels = self.rules.garbage.cancels and cancelled > 1 and not self.mine.clear.lines
        if cancels and self.before.height + waiting > self.geometry.visible * 0.6:
            text = Message(
                "This lets garbage rise under a high stack. "
                "The better move cancels {cancelled} of the {waiting} waiting rows.",
                cancelled=cancelled,
                waiting=waiting,
            )
            yield _Problem("defence", N_("Let the garbage in"), text, 0, 1, _PLAIN, is_whole=True)

    def broken_chain(self) -> Iterator[_Problem]:
        clear, own, ends = self.mine.clear, self.sight.chain, self.best_line[-1].after.chain
        plain = clear.lines and not prize(clear)
        if self.scoring and plain and own.back_to_back and ends.streak > own.streak:
            text = Message("This plain clear ends your B2B chain, which could have gone on.")
            yield _Problem("burn", N_("Broke B2B"), text)

    def blocking(self) -> Iterator[_Problem]:
        """The way down through the garbage. A new hole elsewhere matters more."""
        geometry, mine = self.geometry, self.mine
        way_down = self._garbage_hole() & (~geometry.mask(mine.event.piece) if mine.dug else -1)
        is_wasted = self.payoff is not None and self.best_line[self.payoff].kind == self.piece
        if self.is_skim or (mine.covered and not mine.covered & way_down) or is_wasted:
            return
        own, other = (geometry.shaded(step.lasting) & way_down for step in (mine, self.best))
        slower, more_lid = self._lead(dug_by) > 0, self.my_end.lid > self.best_end.lid
        if own and not other and (slower or more_lid) and self._is_shallow(way_down):
            digs = self.best_to_dig + 1 if slower and self.best_to_dig < _FORESEEN else 1
            words = N_("The {piece} covers the way down through the garbage.")
            if way_down & geometry.shaded(self.sight.bits):
                words = N_("The {piece} adds to what lies over the hole in the garbage.")
            text = joined(Message(words, piece=self.piece), self._wait_for_digging())
            is_moot = self.is_for_a_clear or (self.attacking and not slower)
            clarity = _PLAIN if self.to_dig >= _LONG and not is_moot else _FAINT
            yield _Problem("garbage", N_("Buried the garbage hole"), text, way_down, digs, clarity)

    def spoilt(self) -> Iterator[_Problem]:
        """A T-spin that stood ready or was at hand, and is gone."""
        mine, bits = self.mine, self.sight.bits
        slot = self.counter.slot(bits, self.geometry.covered(bits))
        fewer = self._lead(lambda move: t_spin_lines(move.outcome.clear)) > 1
        wanted = self.scoring or (slot and not self.racing)
        if t_spin_lines(mine.clear) or mine.covered.bit_count() > 1 or not wanted:
            return
        had_a_use = fewer or (slot and self.best.kind != "T")
        if self.piece == "T" and not mine.clear.spin and had_a_use:
            text = Message("This uses up the T without a spin.")
            is_spun = any(t_spin_lines(step.clear) for step in self.best_line[:_FORESEEN])
            clarity = _FAIR if is_spun and (slot or self.payoff) else _FAINT
            yield _Problem("t-slot", N_("Wasted the T"), text, slot & ~mine.lasting, 0, clarity)
        slots = self.before.slot_2 + self.before.slot_3
        if slots > mine.slots and (self.best.slots > mine.slots or t_spin_lines(self.best.clear)):
            text = Message("The {piece} spoils the slot that was ready for a T.", piece=self.piece)
            yield _Problem("t-slot", N_("Spoilt the T-slot"), text, slot & ~mine.lasting, 0, _PLAIN)

    def holes(self) -> Iterator[_Problem]:
        cells, shut = self.mine.covered.bit_count(), self.shut_for
        if cells <= self.best.covered.bit_count() or self.is_skim:
            return
        # A gap that a plain clear had to open was no plan.
        opener = self.moves[shut + 1 : shut + 2]
        burnt = any(move.outcome.rows and _prize_of(move) < 2 for move in opener)
        title = N_("Made a gap to mend")
        clarity = _FAIR if burnt and not self.best.covered else _FAINT
        sequel = Message("The next pieces must be spent on mending that.")
        if shut >= _LASTING:
            title, clarity = N_("Made a hole"), _FAIR if self.best.covered else _PLAIN
            sequel = Message("That was still not mended {count} pieces later.", count=shut)
        elif self.mended_in is None and not self._half_turn_mends():
            title, clarity = N_("Made a hole"), _FAIR
            sequel = Message("The next pieces have no good way to mend that.")
        is_opening = not self.mine.after.tally.lines and self.mine.after.tally.pieces < _OPENING
        is_much_the_same = 0 < self.best.covered.bit_count() == cells - 1
        if (is_opening and self.scoring) or self.is_for_a_clear or is_much_the_same:
            clarity = _FAINT
        fewer = Message("The better move covers fewer.") if self.best.covered else NOTHING
        fault, text = "hole", joined(_covering(cells), sequel, fewer)
        well = self.counter.wells(self.geometry.shaded(self.sight.bits))[0]
        if self.mine.covered & well and not self.best.covered & well and self.before.ready >= _DEEP:
            words = N_("The {piece} blocks the well (the column kept open for an I).")
            fault, title = "blocked-well", N_("Blocked the well")
            text = Message(words, piece=self.piece)
        # If the cells are those of the way down through the garbage, that says more.
        hole = next(self.blocking(), _Problem(fault, title, text, self.mine.covered))
        yield hole._replace(clarity=clarity)

    def missed(self) -> Iterator[_Problem]:
        """What the move itself passed up."""
        mine, best = self.mine, self.best
        tallies = mine.after.tally, best.after.tally
        finished = [self.rules.goal.is_met(tally.lines, tally.dug) for tally in tallies]
        if finished == [False, True]:
            text = Message("Another move would have finished the game.")
            yield _Problem("missed-clear", N_("Missed the finish"), text, clarity=_PLAIN)
        if self.payoff is not None and self.piece == "I" == self.best_line[self.payoff].kind:
            text = Message("This uses up the I, which had a better job to do.")
            yield _Problem("missed-clear", N_("Wasted the I"), text, clarity=_FAIR)
        small = mine.clear.lines and not prize(mine.clear)
        is_big = self.payoff is not None and prize(self.best_line[self.payoff].clear) >= QUAD
        if small and is_big and not best.clear.lines:
            text = Message("This small clear spends rows that were worth far more.")
            yield _Problem("burn", N_("Cleared too early"), text, clarity=_FAIR)

    def shape(self) -> Iterator[_Problem]:
        stack, other, before = self.mine.stack, self.best.stack, self.before
        rise = stack.height - max(other.height, before.height)
        high = stack.spike > max(other.spike, before.spike) and rise > 1
        sheer = stack.cliffs >= max(other.cliffs, before.cliffs) + _DEEP and rise >= _DEEP
        if self.mine.lasting & self.counter.middle and (high or sheer):
            text = Message(
                "The {piece} builds a tower in the middle, where new pieces appear.",
                piece=self.piece,
            )
            yield _Problem("height", N_("Built a tower"), text, clarity=_FAIR)
        if stack.shafts > max(other.shafts, before.shafts) and not self.mine.clear.lines:
            main, others = self.counter.wells(self.geometry.shaded(self.mine.after.grid.bits))
            text = Message("This leaves a second deep gap, and each needs an I of its own.")
            yield _Problem("deep-well", N_("Made a second well"), text, self._deep(main | others))

    def repairs(self) -> Iterator[_Problem]:
        """What the lines do about the holes and the height that were there."""
        mine, best, before = self.mine, self.best, self.before
        holes = self.counter.holes(self.sight.bits)
        mended = self.best_end.holes < min(self.my_end.holes, before.holes)
        if mended and (tucked := self.geometry.mask(best.event.piece) & holes):
            how = N_("The {piece} could have been rotated into this gap.")
            if _slides_in(self.geometry, self.sight.bits, best.event.piece):
                how = N_("The {piece} could have slid into this gap, which is open at the side.")
            cells = tucked & ~mine.lasting
            yield _Problem("repair", N_("Left a gap open"), Message(how, piece=best.kind), cells)
        shaded = self.geometry.shaded
        under = shaded(mine.lasting) & self._highest(holes) & ~shaded(best.lasting)
        deeper = mine.stack.buried > best.stack.buried and self.my_end.buried > self.best_end.buried
        if under and self._is_shallow(under) and deeper and not mine.covered:
            text = Message(
                "The {piece} lands on top of a hole, which now takes longer to dig out.",
                piece=self.piece,
            )
            yield _Problem("burying", N_("Buried a hole"), text, under & ~mine.lasting)
        more = self._lead(lambda move: len(move.outcome.rows))
        last = max((n for n, step in enumerate(self.best_line, 1) if step.clear.lines), default=1)
        if before.danger and more >= _MUCH - 1 and self.payoff is None:
            text = Message(
                "The stack is high, and the better line takes it down by {rows} more rows.",
                rows=more,
            )
            yield _Problem("height", N_("Stayed too high"), text, 0, last, _FAIR)
        if mended and more > 0 and self.payoff is None:
            text = Message("The better line digs down to the holes, and this one leaves them shut.")
            shut = self._highest(holes) & ~mine.lasting
            yield _Problem("repair", N_("Left the holes shut"), text, shut, last)

    def later(self) -> Iterator[_Problem]:
        """What differs only once the pieces in sight are placed as well as they can be."""
        payoff = self.best_line[self.payoff].clear if self.payoff else None
        if payoff and prize(payoff) >= QUAD and not self.mine.covered:
            spin = payoff.spin
            title = N_("Missed a spin setup") if spin else N_("Missed a quad setup")
            text = Message("The pieces in sight could have built a big clear.")
            yield _Problem("t-slot" if spin else "missed-clear", title, text, clarity=_FAIR)
        run = list(takewhile(lambda step: step.clear.lines, self.best_line))
        sent = self._lead(_sent_by)
        sent = min(sent, sum(step.clear.attack for step in run))
        if self.attacking and len(run) > 1 and sent >= _MUCH:
            text = Message(
                "The better line makes a combo, and attacks with {rows} more rows.", rows=sent
            )
            yield _Problem("combo", N_("Missed a combo"), text, 0, len(run), is_whole=True)
        forced = [step for step in self.my_line[1:] if step.covered]
        tidy = not any(step.covered for step in self.best_line)
        if forced and tidy and self.my_end.holes > self.best_end.holes:
            kind, kinds = forced[0].kind, [step.kind for step in self.best_line[1:]]
            text = Message("This leaves no good place for the coming {piece}.", piece=kind)
            count = kinds.index(kind) + 2 if kind in kinds else 1
            yield _Problem("planning", N_("No place for the next piece"), text, 0, count)

    def surface(self) -> Iterator[_Problem]:
        stack, other, before = self.mine.stack, self.best.stack, self.before
        is_high = stack.height > self.geometry.visible * 0.7
        if is_high and stack.danger > max(other.danger, before.danger):
            text = Message("This makes a high stack higher, although there was room lower down.")
            yield _Problem("height", N_("Built too high"), text, clarity=_FAIR)
        if stack.cliffs > max(other.cliffs, before.cliffs) + 1:
            text = Message("This leaves a steep step in the stack, where few pieces fit.")
            yield _Problem("rough", N_("Left a steep step"), text)

    def _half_turn_mends(self) -> bool:
        """Whether a half turn, which no line has, lets a piece in sight fill the covered cells."""
        rules, event, after = self.rules, self.mine.event, self.mine.after
        covered = next(still_covered(self.geometry, [event]))
        for kind in set(after.hold + after.queue.pieces[: rules.previews]):
            plain, every = (
                {self.geometry.mask(move.piece) for move in moves_in(rules, after, kind, half)}
                for half in (False, True)
            )
            if any(mask & covered == covered for mask in every - plain):
                return True
        return False

    def _is_shallow(self, holes: int) -> bool:
        """Whether so little lay on these holes that digging them out was the next job."""
        geometry = self.geometry
        top = holes.bit_length() - 1
        lid = self.sight.bits & geometry.left_column << max(top, 0)
        return lid.bit_count() <= _SHALLOW

    def _deep(self, wells: int) -> int:
        """The cells of those wells that are deep."""
        up = self.geometry.stride
        floors = wells & wells >> up & wells >> 2 * up
        return floors | floors << up | floors << 2 * up

    def _highest(self, holes: int) -> int:
        """The holes that are next to be dug out: those of the highest row, and of the two below."""
        row = max((holes.bit_length() - 1) // self.geometry.stride - 2, 0)
        return holes >> row * self.geometry.stride << row * self.geometry.stride

    def _garbage_hole(self) -> int:
        """The empty cells of the highest garbage row, and those straight below them."""
        geometry, grey = self.geometry, self.sight.grey
        empty = geometry.field & ~self.sight.bits
        cells = empty & geometry.full_row << max(grey.bit_length() - 1, 0) * geometry.stride
        if not grey or cells.bit_count() > 1:
            return 0
        while lower := cells >> geometry.stride & empty & ~cells:
            cells |= lower
        return cells


def _prize_of(move: Locked) -> int:
    return prize(move.outcome.clear)


def _sent_by(move: Locked) -> int:
    return move.outcome.clear.attack


def _slides_in(geometry: Geometry, bits: int, piece: Piece) -> bool:
    """Whether a straight drop and then steps to one side bring the piece here."""
    for step in (-1, 1):
        place: Piece | None = piece
        while place and (place := geometry.shifted(bits, place, step, 0)):
            if geometry.is_open_above(bits, place):
                return True
    return False


def _covering(cells: int) -> Message:
    if cells <= 1:
        return Message("It covers an empty cell.") if cells else NOTHING
    return Message("It covers {count} empty cells.", count=cells)
