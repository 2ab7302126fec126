"""Measures what rules of one's own cost in area, and prints a Markdown table.

python benchmarks/rules.py [SECONDS]

Each figure is the area under a rule, over the area that the same list takes without it.
"""

import sys
from statistics import geometric_mean

from crossword import heading, line, words_of

import gridwright

LISTS = ("sample-32", "presidents")


def on_the_top_row(m):
    m.model.add(m.words[3].row == 0)
    m.model.add(m.words[3].down == 0)


def in_the_last_column(m):
    m.model.add(m.words[5].col == m.width - 1)


def five_words_in_order_of_rows(m):
    for upper, lower in zip(m.words[:4], m.words[1:5], strict=True):
        m.model.add(upper.row < lower.row)


def a_third_of_the_words_down(m):
    m.model.add(3 * sum(word.down for word in m.words) <= len(m.words))


def a_hole_of_three_by_three(m):
    for row in range(5, 8):
        for col in range(5, 8):
            m.model.add(m.filled(row, col) == 0)


def a_filled_diagonal(m):
    for step in range(6):
        m.model.add(m.filled(step, step) == 1)


def one_word_crossed_four_times(m):
    m.model.add(max(m.words, key=len).crossings >= 4)


def twice_as_wide_as_high(m):
    m.model.add(m.width >= 2 * m.height)


RULES = (
    on_the_top_row,
    in_the_last_column,
    five_words_in_order_of_rows,
    a_third_of_the_words_down,
    a_hole_of_three_by_three,
    a_filled_diagonal,
    one_word_crossed_four_times,
    twice_as_wide_as_high,
)


def areas(rules, seconds):
    puzzles = [gridwright.Crossword(words=words_of(name)) for name in LISTS]
    return [gridwright.solve(puzzle, rules=rules, time_limit=seconds).value for puzzle in puzzles]


def main(seconds):
    heading("rule", *LISTS)
    free, columns = areas(None, seconds), [[] for _ in LISTS]
    line("none: the area", *free)
    for rules in RULES:
        ratios = [
            area and area / base for area, base in zip(areas(rules, seconds), free, strict=True)
        ]
        line(rules.__name__.replace("_", " "), *(ratio and f"{ratio:.2f}" for ratio in ratios))
        for column, ratio in zip(columns, ratios, strict=True):
            column.append(ratio)
    line("geometric mean", *(f"{geometric_mean(c):.2f}" if all(c) else None for c in columns))


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 20)
