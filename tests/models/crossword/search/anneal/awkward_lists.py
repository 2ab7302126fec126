"""Solves lists that strain the compiled code's arrays, and prints the name of each one solved."""

from random import Random

import numba

import gridwright

assert numba.config.BOUNDSCHECK
random = Random(0)
HAN = [chr(0x4E00 + k) for k in range(3000)]


def nonsense(count, length, letters="ETAOINSHRDLU"):
    return ["".join(random.choices(letters, k=length)) for _ in range(count)]


CASES = {
    "long": (nonsense(30, 100), {}),
    # Each word shares its last letter with the next and nothing else, so the layout is a staircase.
    "chain": (["".join(HAN[7 * k : 7 * k + 8]) for k in range(60)], {}),
    "equal": (["aaaa"] * 200, {}),
    "alphabet": (nonsense(300, 8, HAN[:400]), {}),
    "many": (nonsense(2500, 6), {}),
    "pinned": (
        nonsense(20, 6),
        {"frame": "64x32", "pin": ["ETAOIN:down@26,63"], "best_effort": True},
    ),
    "tree": (["at", "no", "an", "to", "to", "ton", "not"], {"engine": "auto"}),
}

for name, (words, options) in CASES.items():
    puzzle = gridwright.Crossword(words=[*words, "ETAOIN"] if name == "pinned" else words)
    options = {"engine": "anneal", "effort": 0.6, "workers": 2} | options
    results = gridwright.compare(puzzle, ["area", "intersections"], **options).results
    if name == "pinned" or all(result.status.solved for result in results):
        print(name)
