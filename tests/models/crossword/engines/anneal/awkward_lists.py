"""Solves lists that strain the compiled code's arrays, and prints the name of each one solved."""

from random import Random

import numba

import gridwright

assert numba.config.BOUNDSCHECK
random = Random(0)
HAN = [chr(0x4E00 + k) for k in range(3000)]


def nonsense(count, length, letters="ETAOINSHRDLU"):
    return ["".join(random.choices(letters, k=length)) for _ in range(count)]


def far_away(m):
    m.model.add(m.filled(10**12, 3) + m.filled(3, 900) + m.crossings_at("Z") + m.words[0].row <= 1)
    m.model.add(m.filled(500, 500) == 0)
    m.model.add(m.crosses(1, 2) == 0).only_enforce_if(m.words[3].down)


CASES = {
    "long": (nonsense(30, 100), {}),
    # Each word shares its last letter with the next and nothing else, so the layout is a staircase.
    "chain": (["".join(HAN[7 * k : 7 * k + 8]) for k in range(60)], {"effort": 0.6, "workers": 2}),
    "equal": (["aaaa"] * 40, {}),
    "blocks": (nonsense(30, 2, "AB") + nonsense(30, 3, "AB"), {}),
    "alphabet": (nonsense(200, 8, HAN[:200]), {}),
    "many": (nonsense(2500, 4), {"effort": 0.4}),
    "pinned": ([*nonsense(20, 6), "ETAOIN"], {"frame": "64x32", "pin": ["ETAOIN:down@26,63"]}),
    "rules": (nonsense(12, 5), {"rules": far_away, "effort": 0.4}),
    "shape": (nonsense(6, 4), {"shape": "star", "frame": "15x15", "fill": nonsense(100, 3)}),
    "tree": (["at", "no", "an", "to", "to", "ton", "not"], {"engine": "auto"}),
}

for name, (words, options) in CASES.items():
    puzzle = gridwright.Crossword(words=words)
    options = {"engine": "anneal", "effort": 0.08, "workers": 1} | options
    results = gridwright.compare(puzzle, ["area", "intersections"], **options).results
    if name == "pinned" or all(result.status.solved for result in results):
        print(name)
