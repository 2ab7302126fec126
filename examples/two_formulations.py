"""Two formulations of one puzzle: the same optimum, from models of very different size.

python examples/two_formulations.py
"""

import time

import gridwright

puzzle = gridwright.Crossword(words=["moon", "note", "ten", "stone"])

for formulation in ("box", "crossing"):
    m = gridwright.build_model(puzzle, formulation=formulation)
    variables = sum(size.variables for size in m.sizes())
    constraints = sum(size.constraints for size in m.sizes())

    began = time.monotonic()
    result = m.solve(time_limit=60)
    seconds = time.monotonic() - began

    print(f"{formulation}: {variables} variables and {constraints} constraints")
    print(f"  area {result.value}, {result.status}, in {seconds:.1f} s")
