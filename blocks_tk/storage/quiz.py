"""Fumen's quiz comment, `#Q=[hold](current)next`, which moves on with each piece that locks."""

import re
from typing import NamedTuple

# After a space only capitals go on with the queue, so that a remark is not taken for pieces.
# The repeats are possessive, since going back over a long run of spaces takes seconds.
_QUIZ = re.compile(
    r"#Q=\s*+\[\s*+([IOTSZJL]?)\s*+\]\s*+\(\s*+([IOTSZJL]?)\s*+\)"
    r"([IOTSZJL]*+(?-i:\s++[IOTSZJL]++\b)*)\s*+(?:;(.*))?",
    re.DOTALL | re.IGNORECASE | re.ASCII,
)


class Quiz(NamedTuple):
    hold: str
    queue: str
    then: str = ""  # the comment for when the pieces run out

    @classmethod
    def parse(cls, comment: str) -> "Quiz | None":
        if match := _QUIZ.match(comment):
            hold, current, rest, then = match.groups("")
            if not current:  # the held piece is the one to play
                hold, current = "", hold
            return cls(hold.upper(), "".join((current + rest).split()).upper(), then)
        return None

    def comment(self) -> str:
        then = f";{self.then}" if self.then else ""
        return f"#Q=[{self.hold}]({self.queue[:1]}){self.queue[1:]}{then}"

    def after(self, kind: str) -> "Quiz":
        """What is left when a piece of `kind` locks. One that is not on offer changes nothing."""
        hold, queue, then = self
        if kind == queue[:1]:
            queue = queue[1:]
        elif kind == hold:
            hold, queue = queue[:1], queue[1:]
        elif not hold and kind == queue[1:2]:
            hold, queue = queue[0], queue[2:]
        return Quiz(hold, queue, then) if queue else Quiz("", hold, then)
