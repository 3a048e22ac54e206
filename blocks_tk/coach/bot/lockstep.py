"""Many searches side by side, so that one call to NumPy serves them all.

An *inquiry* is a generator that does some work and returns its result. Whenever it needs a slow
answer, it yields its question with the function that answers a whole list of such questions.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import count
from typing import Any, TypeVar

_T = TypeVar("_T")
_Answerer = Callable[[list[Any]], Iterable[Any]]
Inquiry = Generator[tuple[_Answerer, Any], Any, _T]
_AT_ONCE = 16  # More would gain little, and would make the wait for each result longer.


def alone(inquiry: Inquiry[_T]) -> _T:
    return next(together([inquiry]))


def together(inquiries: Iterable[Inquiry[_T]]) -> Iterator[_T]:
    """Their results, in order. It begins with one at a time, so that the first comes soon."""
    fresh, results = enumerate(inquiries), dict[int, _T]()
    asked: dict[_Answerer, list[tuple[int, Inquiry[_T], object]]] = defaultdict(list)

    def resume(number: int, inquiry: Inquiry[_T], answer: object = None) -> None:
        try:
            answerer, question = inquiry.send(answer)
            asked[answerer].append((number, inquiry, question))
        except StopIteration as end:
            results[number] = end.value

    for turn in count():
        while turn not in results:
            has_room = sum(map(len, asked.values())) < min(turn + 1, _AT_ONCE)
            if has_room and (another := next(fresh, None)):
                resume(*another)
            elif asked:
                waiting = asked.pop(answerer := next(iter(asked)))
                answers = answerer([question for *_who, question in waiting])
                for (number, inquiry, _question), answer in zip(waiting, answers, strict=True):
                    resume(number, inquiry, answer)
            else:
                return
        yield results.pop(turn)
