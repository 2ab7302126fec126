"""A first model, in plain OR-Tools style: take the CpModel, add to it, and solve it yourself.

python examples/first_model.py
"""

from ortools.sat.python import cp_model

import gridwright

puzzle = gridwright.Crossword(words=["moon", "note", "ten", "stone"])
m = gridwright.build_model(puzzle, formulation="box")

m.model.add(m.crosses("stone", "moon") == 0)
m.model.add(m.word("ten").row <= m.word("note").row)

solver = cp_model.CpSolver()
solver.parameters.max_time_in_seconds = 60
status = solver.solve(m.model)

print(solver.status_name(status), "area", solver.value(m.area))
for word in m.words:
    print(word.text, "starts in row", solver.value(word.row), "column", solver.value(word.col))

# Any solution of the model is an ordinary result: verified, and ready to save or draw.
print(gridwright.render(m.result(solver), "text").decode())
