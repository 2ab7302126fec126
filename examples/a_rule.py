"""A rule: the grandparents cross, and no grandchild starts above either of them.

python examples/a_rule.py
gridwright solve instances/crossword/family.txt --rules examples/a_rule.py
"""

import gridwright


def rules(m: gridwright.CrosswordModel) -> None:
    m.add(m.crosses("margaret", "robert"))
    for elder in ("margaret", "robert"):
        for child in ("noah", "liam", "anna", "leo"):
            m.add(m.word(child).row >= m.word(elder).row)


if __name__ == "__main__":
    family = gridwright.read("instances/crossword/family.txt")
    result = gridwright.solve(family, rules=rules, time_limit=2)
    print(gridwright.render(result, "text").decode())
