"""An objective of one's own: a frame is paid for by its length, and each crossing saves a tile.

python examples/own_objective.py
gridwright compare instances/crossword/planets.txt --rules examples/own_objective.py
"""

import gridwright

FRAME_A_CELL, TILE = 30, 45


def rules(m: gridwright.CrosswordModel) -> None:
    tiles = sum(len(word.text) for word in m.words) - m.intersections
    m.minimize(FRAME_A_CELL * 2 * (m.width + m.height) + TILE * tiles, name="cents")


if __name__ == "__main__":
    planets = gridwright.read("instances/crossword/planets.txt")
    result = gridwright.solve(planets, rules=rules, time_limit=2)
    print(gridwright.render(result, "text").decode())
