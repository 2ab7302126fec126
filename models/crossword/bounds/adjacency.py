"""Which words can lie side by side. Few can, which the bounds and the exact searches exploit.

Where two parallel words touch, each pair of touching letters must be successive letters of a third
word, which crosses both. Such a pair is called a rung, as in a ladder.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from gridwright.models.crossword.letters import BLANK
from gridwright.models.crossword.schema import Word


class Adjacency(NamedTuple):
    """The first word lies directly above, or left of, the second, which starts `shift` later."""

    first: int
    second: int
    shift: int

    def abreast(self, words: Sequence[Word]) -> list[tuple[int, int]]:
        """The positions, in each word, of the letters that touch."""
        end = min(len(words[self.first]), self.shift + len(words[self.second]))
        return [(i, i - self.shift) for i in range(max(0, self.shift), end)]


def find_adjacencies(words: Sequence[Word]) -> Iterator[Adjacency]:
    owners: dict[tuple[str, str], set[int]] = defaultdict(set)
    for index, word in enumerate(words):
        for rung in pairwise(word):
            if BLANK not in rung:
                owners[rung].add(index)
    for (a, first), (b, second) in permutations(enumerate(words), 2):
        for shift in range(1 - len(second), len(first)):
            rungs = zip(first[max(0, shift) :], second[max(0, -shift) :], strict=False)
            if all(rung in owners and owners[rung] - {a, b} for rung in rungs):
                yield Adjacency(a, b, shift)
