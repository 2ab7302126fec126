"""The tree search: the box model's question, answered by backtracking over bitsets.

It refutes a tight box hundreds of times sooner than CP-SAT, and the tests hold it to CP-SAT's answers.
"""
