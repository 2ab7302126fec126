"""An objective of one's own: light a flat at the least cost, where a wall saves buying a stand.

python examples/candles_with_costs.py
gridwright solve instances/lumen/flat.txt --rules examples/candles_with_costs.py
"""

import gridwright

ON_A_WALL, ON_A_STAND = 2, 5


def rules(m: gridwright.RoomModel) -> None:
    floor = set(m.floor)

    def price(row: int, col: int) -> int:
        sides = {(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)}
        return ON_A_STAND if sides <= floor else ON_A_WALL

    m.add(m.all(m.lit.values()), name="no cell stays dark")
    m.minimize(sum(price(*spot) * candle for spot, candle in m.candle.items()), name="cost")


if __name__ == "__main__":
    flat = gridwright.read("instances/lumen/flat.txt")
    result = gridwright.solve(flat, rules=rules)
    print(gridwright.render(result, "text").decode())
