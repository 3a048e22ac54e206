"""Inquiries side by side."""

from itertools import count, islice

from blocks_tk.coach.bot.lockstep import together


def test_results_keep_their_order_while_questions_share_calls():
    sizes = []

    def doubled(numbers):
        sizes.append(len(numbers))
        return [2 * number for number in numbers]

    def inquiry(number):
        for _ in range(number % 4):
            number = yield doubled, number
        return number

    results = together(map(inquiry, count()))
    assert list(islice(results, 2)) == [0, 2]
    assert sizes == [2]
    assert list(islice(results, 200)) == [number << number % 4 for number in range(2, 202)]
    assert max(sizes) == 16
