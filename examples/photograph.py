"""A hole for a photograph: four by four cells stay empty, with words all round.

python examples/photograph.py
gridwright solve instances/crossword/nato.txt --rules examples/photograph.py -o framed.png
"""

import gridwright

ROWS, COLS = range(5, 9), range(6, 10)


def rules(m: gridwright.CrosswordModel) -> None:
    m.add(m.count(m.filled(row, col) for row in ROWS for col in COLS) == 0, name="the hole")
    # Otherwise the smallest grid might end before the hole begins.
    m.add(m.height >= ROWS.stop + ROWS.start)
    m.add(m.width >= COLS.stop + COLS.start)


if __name__ == "__main__":
    alphabet = gridwright.read("instances/crossword/nato.txt")
    result = gridwright.solve(alphabet, rules=rules, time_limit=2)
    print(gridwright.render(result, "text").decode())
