"""A rule for every cell: whichever added candle goes out, the cave stays lit.

python examples/every_cell_lit_twice.py
gridwright solve ROOM.txt --objective candles --rules examples/every_cell_lit_twice.py
"""

import gridwright


def rules(m: gridwright.RoomModel) -> None:
    for cell in m.lit:  # The cells that the room's own candles leave dark.
        m.add(m.count(m.candle[spot] for spot in m.spots_for[cell]) >= 2)


if __name__ == "__main__":
    cave = gridwright.read("instances/lumen/cave.txt", objective="candles")
    result = gridwright.solve(cave, rules=rules)
    print(gridwright.render(result, "text").decode())
