"""Measures how well the search copes with a user's rules, and prints Markdown tables.

python benchmarks/rules.py [costs | objective | planted]... [--effort]

costs      the area under each rule, over the area of the same list without it
objective  the fewest dead ends on the presidents, and the area of that layout
planted    how often nothing is found where a layout is known to exist

It takes about ten minutes for each seed; SEEDS is 3 unless set. With --effort, the limits are
counted work, so a busy machine gives the same figures.
"""

import argparse
from random import Random
from statistics import geometric_mean
from threading import Event

from crossword import SEEDS, heading, line, words_of

import gridwright

SECONDS = 20
PLANTED_SECONDS = 10
PLANTED_CASES = range(500, 1000)
"""The seeds below these were used for tuning."""
LISTS = {"the last 32 states": words_of("states")[-32:], "presidents": words_of("presidents")}


def dead_ends(m):
    return m.count(word.crossings == 1 for word in m.words)


def possible_message(words):
    """Few messages fit a diagonal at all, so this one is read from some layout of the words."""
    puzzle = gridwright.Crossword(words=words)
    grid = gridwright.solve(puzzle, rules=a_filled_diagonal, effort=0.2, workers=1, seed=99).grid()
    return [grid[k, k] for k in range(4)]


def a_message_on_the_diagonal(m):
    message = MESSAGES[tuple(word.text for word in m.words)]
    m.add(m.all(m.letter(k, k, letter) for k, letter in enumerate(message)))


def at_most_one_dead_end(m):
    m.add(dead_ends(m) <= 1)


def either_on_top_or_crossing(m):
    for one, other in zip(m.words[0:8:2], m.words[1:8:2], strict=True):
        m.add(m.any(one.row == 0, m.crosses(one, other)))


def long_words_far_apart(m):
    one, other = sorted(m.words, key=len)[-2:]
    m.add(m.abs(one.row - other.row) + m.abs(one.col - other.col) >= 15)


def a_message_in_any_row(m):
    def is_in(row):
        return m.all(m.letter(row, 2 * k, letter) for k, letter in enumerate("LOVE"))

    m.add(m.any(is_in(row) for row in range(8)))


def down_words_start_in_the_top_half(m):
    for word in m.words[:10]:
        m.add(m.implies(word.down, 2 * word.row <= m.height))


def on_the_top_row(m):
    m.add(m.all(m.words[3].row == 0, m.words[3].down == 0))


def in_the_last_column(m):
    m.add(m.words[5].col == m.width - 1)


def five_words_in_order_of_rows(m):
    for upper, lower in zip(m.words[:4], m.words[1:5], strict=True):
        m.add(upper.row < lower.row)


def a_third_of_the_words_down(m):
    m.add(3 * m.count(word.down for word in m.words) <= len(m.words))


def a_hole_of_three_by_three(m):
    m.add(m.count(m.filled(row, col) for row in range(5, 8) for col in range(5, 8)) == 0)


def a_filled_diagonal(m):
    m.add(m.all(m.filled(k, k) for k in range(6)))


def one_word_crossed_four_times(m):
    m.add(max(m.words, key=len).crossings >= 4)


def twice_as_wide_as_high(m):
    m.add(m.width >= 2 * m.height)


MESSAGES = {tuple(words): possible_message(words) for words in LISTS.values()}
RULES = (
    a_message_on_the_diagonal,
    at_most_one_dead_end,
    either_on_top_or_crossing,
    long_words_far_apart,
    a_message_in_any_row,
    down_words_start_in_the_top_half,
    on_the_top_row,
    in_the_last_column,
    five_words_in_order_of_rows,
    a_third_of_the_words_down,
    a_hole_of_three_by_three,
    a_filled_diagonal,
    one_word_crossed_four_times,
    twice_as_wide_as_high,
)


def solve(words, seconds, settings, **options):
    limit = {"effort" if settings.effort else "time_limit": seconds}
    return gridwright.solve(gridwright.Crossword(words=words), **limit, **options)


def costs(settings):
    def area(name, rules):
        runs = [solve(LISTS[name], SECONDS, settings, rules=rules, seed=seed) for seed in SEEDS]
        return geometric_mean(r.value for r in runs) if all(r.value for r in runs) else None

    heading("rule", *LISTS)
    free, rows = [area(name, None) for name in LISTS], []
    line("none: the area", *map(round, free))
    for rules in RULES:
        areas = [area(name, rules) for name in LISTS]
        rows.append([one and one / base for one, base in zip(areas, free, strict=True)])
        line(rules.__name__.replace("_", " "), *(ratio and f"{ratio:.2f}" for ratio in rows[-1]))
    columns = zip(*rows, strict=True)
    line("geometric mean", *(f"{geometric_mean(c):.2f}" if all(c) else None for c in columns))


def objective(settings):
    def fewest_dead_ends(m):
        m.minimize(dead_ends(m), name="dead ends")

    heading("seed", "dead ends among the presidents", "area")
    for seed in SEEDS:
        result = solve(words_of("presidents"), SECONDS, settings, rules=fewest_dead_ends, seed=seed)
        line(seed, result.value, result.width * result.height)


def grown_layout(random, words):
    """Each word in turn at a random legal spot, of those that keep the box fairly small.

    Returns the row, column and direction (1 for down) of each word that went in, and the grid.
    """
    spots, grid = {}, {}

    def cells(word, row, col, down):
        return [(row + k * down, col + k * (1 - down)) for k in range(-1, len(word) + 1)]

    def is_legal(word, row, col, down):
        before, *own, after = cells(word, row, col, down)
        crossed = [cell in grid for cell in own]
        beside = [
            (r + s * (1 - down), c + s * down)
            for r, c in own
            if (r, c) not in grid
            for s in (-1, 1)
        ]
        return (
            not any(cell in grid for cell in (before, after, *beside))
            and not any(map(min, crossed, crossed[1:]))
            and all(
                grid.get(cell, letter) == letter for cell, letter in zip(own, word, strict=True)
            )
        )

    def area_with(word, spot):
        rows, cols = zip(*grid, *cells(word, *spot)[1:-1], strict=True)
        return (max(rows) - min(rows) + 1) * (max(cols) - min(cols) + 1) * random.uniform(1, 1.3)

    for word in words:
        crossing = [
            (row - k * down, col - k * (1 - down), down)
            for (row, col), letter in grid.items()
            for k in range(len(word))
            for down in (0, 1)
            if word[k] == letter
        ]
        if legal := [
            spot for spot in crossing or [(0, 0, 0)] * (not grid) if is_legal(word, *spot)
        ]:
            spots[word] = min(legal, key=lambda spot, word=word: area_with(word, spot))
            grid.update(zip(cells(word, *spots[word])[1:-1], word, strict=True))
    top, left = map(min, zip(*grid, strict=True))
    spots = {word: (row - top, col - left, down) for word, (row, col, down) in spots.items()}
    return spots, {(row - top, col - left): letter for (row, col), letter in grid.items()}


def planted_case(seed):
    """Words, and a frame or a shape and two to five rules that a random layout of them obeys."""
    random = Random(seed)
    pool = words_of(random.choice(("nato", "greek", "presidents", "states", "elements")))
    pool = sorted(set(pool))
    spots, grid = grown_layout(random, random.sample(pool, min(len(pool), random.randint(10, 35))))
    height, width = (1 + max(lines) for lines in zip(*grid, strict=True))
    words = list(spots)

    def cells_of(word):
        row, col, down = spots[word]
        return {(row + k * down, col + k * (1 - down)) for k in range(len(word))}

    crossed = {a: [b for b in words if a != b and cells_of(a) & cells_of(b)] for a in words}

    def true_rule():
        a, b = random.sample(words, 2)
        (row, col, down), (other_row, other_col, _) = spots[a], spots[b]
        partner, (cell, letter) = random.choice(crossed[a]), random.choice(sorted(grid.items()))
        somewhere = random.randrange(height), random.randrange(width)
        ends = sum(len(others) == 1 for others in crossed.values())
        distance = abs(row - other_row) + abs(col - other_col)
        return random.choice(
            [
                lambda m: m.word(a).row == row,
                lambda m: m.all(m.word(a).col == col, m.word(a).down == down),
                lambda m: m.word(a).row - m.word(b).row == row - other_row,
                lambda m: m.word(a).col + m.word(b).col <= col + other_col,
                lambda m: m.word(a).crossings == len(crossed[a]),
                lambda m: m.crosses(a, partner),
                lambda m: m.filled(*somewhere) == int(somewhere in grid),
                lambda m: m.letter(*cell, letter),
                lambda m: m.count(w.down for w in m.words) == sum(s[2] for s in spots.values()),
                lambda m: m.all(m.width == width, m.height == height),
                lambda m: dead_ends(m) <= ends,
                lambda m: m.any(m.word(a).col == col, m.word(b).row == other_row + 1),
                lambda m: (
                    m.abs(m.word(a).row - m.word(b).row) + m.abs(m.word(a).col - m.word(b).col)
                    == distance
                ),
            ]
        )

    conditions = [true_rule() for _ in range(random.randint(2, 5))]
    options = {"rules": lambda m: m.add(m.all(condition(m) for condition in conditions))}
    if seed % 2:
        return words, options | {"frame": f"{width}x{height}"}
    near = {(row + i, col + j) for row, col in grid for i in (-1, 0, 1) for j in (-1, 0, 1)}
    shape = ["".join(".X"[(row, col) in near] for col in range(width)) for row in range(height)]
    return words, options | {"shape": shape}


def finds_a_layout(seed, settings):
    words, options = planted_case(seed)
    stop = Event()

    def stop_at_the_first(progress):
        if progress.value is not None:
            stop.set()

    result = solve(
        words, PLANTED_SECONDS, settings, stop=stop, on_progress=stop_at_the_first, **options
    )
    assert result.status != "infeasible", f"case {seed} has a layout"
    return result.status.solved


def planted(settings):
    seeds = PLANTED_CASES
    missed = [seed for seed in seeds if not finds_a_layout(seed, settings)]
    heading("planted cases", f"nothing found in {PLANTED_SECONDS} s", "which")
    line(len(seeds), f"{len(missed) / len(seeds):.1%}", " ".join(map(str, missed)))


TABLES = {"costs": costs, "objective": objective, "planted": planted}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("tables", nargs="*", help="all of them, unless some are named")
    parser.add_argument("--effort", action="store_true")
    arguments = parser.parse_args()
    for table in arguments.tables or TABLES:
        TABLES[table](arguments)
