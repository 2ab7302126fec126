"""The search of a reduced cover: local search finds candles, while a prover raises the bound.

The prover solves the linear relaxation, then gives CP-SAT ever larger pieces, and at last whole
parts. Each job is a generator, which does one time slice of work and yields whether it helped.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from queue import Empty, PriorityQueue
from random import Random
from threading import Lock
from time import sleep
from typing import TYPE_CHECKING

import numpy as np
from ortools.sat.python.cp_model import CpModel

from gridwright.models.budget import POLL_SECONDS, Budget
from gridwright.models.lumen.search.bounds import Prices, clusterings
from gridwright.models.lumen.search.cover import Cover, Flags, Numbers
from gridwright.models.lumen.search.incumbent import Incumbent
from gridwright.models.lumen.search.parameters import PARAMETERS
from gridwright.models.lumen.search.programs import Program
from gridwright.models.result import InternalError, Status

if TYPE_CHECKING:
    from gridwright.models.jit.loading import Loading

Job = Iterator[bool]
_PIECE_COST_UNITS = 4096
"""CP-SAT is given a piece's costs rounded down to this many units to the whole."""


class CoverSearch:
    """It offers all that it finds to the incumbent, and ends once that is proved best.

    `is_whole` is false for a cover that lacks some of the spots, and so proves no bound.
    """

    def __init__(self, cover: Cover, incumbent: Incumbent, budget: Budget, is_whole: bool) -> None:
        self._cover, self._incumbent, self._is_whole = cover, incumbent, is_whole
        self._budget, self._lock = budget.share(1), Lock()
        self._chosen = np.zeros(len(cover.cost), bool)
        self._scores = self._bounds = cover.scores(self._chosen) * 0
        """Of each part."""

    def run(self, start: Flags) -> None:
        cover, budget = self._cover, self._budget
        self._chosen = cover.completed(start)
        self._offer(self._chosen, "greedy")
        equal = Prices(cover, np.ones(len(cover.demand)))
        self._offer_bounds(equal.rounded_up(equal.bounds()), "reduction")
        is_small = len(cover.demand) <= PARAMETERS.small_cells
        if not budget.exhausted and (is_small or cover.pairs <= PARAMETERS.small_pairs):
            portion = budget.portion(min(PARAMETERS.first_try_seconds, budget.left / 10))
            list(self._solve_parts(portion.left, portion))
        workers = 1 if budget.repeatable else budget.options.workers
        jobs = [self._prove_parts()] if is_small else []
        # A repeatable search cannot depend on when the compiler finishes.
        if not budget.exhausted and not (is_small and budget.repeatable):
            from gridwright.models.lumen.search.kernel.entry_points import load

            if not is_small:
                load().wait(budget)
            compiled = [self._search_locally(number) for number in range(workers)]
            if self._is_whole:
                compiled.append(chain(self._prove(), () if is_small else self._prove_parts()))
            jobs[:0] = [chain(_waiting_for(load()), job) for job in compiled]
        _share_cores(jobs, workers, budget)

    def _search_locally(self, number: int) -> Job:
        from gridwright.models.lumen.search.kernel.local_search import LocalSearch

        search, random = LocalSearch(self._cover), Random(f"{self._budget.options.seed} {number}")
        while True:
            start, seconds = self._chosen, self._slice(PARAMETERS.time_slice)
            found = search.improve(start, self._budget, seconds, seed=random.getrandbits(63))
            yield self._offer(found, "local search", start)

    def _prove(self) -> Job:
        from gridwright.models.lumen.search.kernel.relaxation import Relaxation

        cover, parts = self._cover, self._cover.parts[1]
        relaxation, totals = Relaxation(cover, self._chosen), list[float]()
        seconds = PARAMETERS.time_slice / 2 + cover.pairs * PARAMETERS.seconds_per_table_pair
        while not _has_converged(totals):
            duals, fractions = relaxation.improve(self._budget, self._slice(seconds))
            prices = Prices(cover, duals)
            bounds = prices.bounds()
            self._offer_bounds(prices.rounded_up(bounds), "relaxation")
            totals.append(bounds.sum() / prices.scale)
            yield True
        if cover.limit is not None:
            nearly_whole = fractions > max(0.5, np.sort(fractions)[::-1][cover.limit])
            self._offer(cover.completed(nearly_whole), "relaxation")
        else:
            size = PARAMETERS.first_piece_cells
            for pieces in clusterings(cover, duals, fractions):
                if size <= len(pieces) / len(np.unique(pieces)):
                    # A part that is not much larger than the pieces stays in one piece.
                    pieces = np.where(np.bincount(parts)[parts] <= 8 * size, ~parts, pieces)
                    yield from self._solve_pieces(pieces, prices, 0, self._budget)
                    size *= 3
        yield from self._prove_parts()

    def _prove_parts(self) -> Job:
        """Give CP-SAT ever more time for each part, unless none is small enough to model."""
        seconds, has_tried = PARAMETERS.first_try_seconds, True
        while has_tried:
            seconds, has_tried = 6 * seconds, False
            is_alone = (self._scores != self._bounds).sum() == 1
            if is_alone and seconds > 2 and len(self._cover.demand) <= PARAMETERS.small_cells:
                seconds = self._budget.left  # A restart would only lose CP-SAT's progress.
            for is_proved in self._solve_parts(seconds, self._budget):
                has_tried = True
                yield is_proved

    def _solve_parts(self, seconds: float, budget: Budget) -> Job:
        no_prices = Prices(self._cover, np.zeros(len(self._cover.demand)))
        return self._solve_pieces(self._cover.parts[1], no_prices, seconds, budget)

    def _solve_pieces(self, pieces: Numbers, prices: Prices, seconds: float, budget: Budget) -> Job:
        """Give CP-SAT each group of cells in a part that is not yet proved, the smallest first."""
        cover, parts = self._cover, self._cover.parts[1]
        priced = cover.demand * prices.feasible
        bounds, part_sizes = cover.totals(parts, priced), np.bincount(parts)
        names, firsts, sizes = np.unique(pieces, return_index=True, return_counts=True)
        for index in np.argsort(sizes, kind="stable"):
            part, cells, size = parts[firsts[index]], pieces == names[index], int(sizes[index])
            most = min(PARAMETERS.max_model_pairs, budget.left / PARAMETERS.seconds_per_model_pair)
            if budget.exhausted:
                return
            if self._scores[part] == self._bounds[part] or cover.spots_of.sizes[cells].sum() > most:
                continue
            piece, is_part, known = (
                prices.piece(cells),
                size == part_sizes[part],
                priced[cells].sum(),
            )
            chosen, spots = self._chosen.copy(), np.searchsorted(cover.spots, piece.spots)
            if not is_part and piece.score(chosen[spots]) < known + prices.scale / 10:
                continue  # The prices are nearly exact here.
            unit = prices.scale if is_part else max(1, prices.scale // _PIECE_COST_UNITS)
            program = Program.of(replace(piece, cost=piece.cost // unit), CpModel(), known={})
            portion = budget.portion(seconds + size * PARAMETERS.piece_seconds_per_cell)
            status, solver = program.run(
                portion,
                cover.spots[chosen],
                quiet=not is_part or size < sizes.max(),
                brief=portion.left < PARAMETERS.time_slice,
                cp_model_presolve=bool(is_part),
                # If cutting planes do not settle a small part at once, it branches faster without.
                cut_level=int(seconds < 2 or size > PARAMETERS.small_cells / 2),
            )
            if status is Status.INFEASIBLE:
                raise InternalError("CP-SAT found no placing, though a greedy one exists")
            if status.solved and is_part:
                chosen[spots] = program.chosen(solver)
                self._offer(chosen, "cpsat")
            if status.solved:
                bounds[part] += max(0, round(solver.best_objective_bound) * unit - known)
                self._offer_bounds(prices.rounded_up(bounds), "cpsat")
            yield status is Status.OPTIMAL

    def _slice(self, seconds: float) -> float:
        """A short search gets shorter slices, so that each job has several turns."""
        return min(seconds, self._budget.allowance / 8, self._budget.left) + 1e-3

    def _offer(self, found: Flags, found_by: str, start: Flags | None = None) -> bool:
        """Take what is better in a placing that was reached from `start`. True if anything was."""
        cover, question = self._cover, self._incumbent.question
        with self._lock:
            before = self._scores.sum()
            changed = found != (self._chosen if start is None else start)
            self._chosen = cover.merged(self._chosen, found, changed)
            self._scores = cover.scores(self._chosen)
            score, best = cover.offset + int(self._scores.sum()), self._incumbent.best
            if not best or question.is_better(question.sign * score, best.value):
                candles = question.plan.cells_at(
                    [*cover.taken, *cover.spots[self._chosen].tolist()]
                )
                self._incumbent.offer(candles, question.sign * score, found_by)
            self._end_if_proved()
        return bool(self._scores.sum() < before)

    def _offer_bounds(self, bounds: Numbers, bound_by: str) -> None:
        with self._lock:
            self._bounds = np.maximum(self._bounds, bounds)
            if self._is_whole:
                score = self._cover.offset + int(self._bounds.sum())
                self._incumbent.offer_bound(self._incumbent.question.sign * score, bound_by)
            self._end_if_proved()

    def _end_if_proved(self) -> None:
        if self._incumbent.proved or (self._scores == self._bounds).all():
            self._budget.cancel()


def _has_converged(bounds: list[float]) -> bool:
    """Whether the bound has hardly changed over the second half of the time slices."""
    recent = bounds[len(bounds) // 2 :]
    return len(recent) > 1 and max(recent) - min(recent) < 0.05 + 2e-5 * abs(recent[-1])


def _waiting_for(loading: "Loading") -> Job:
    while not loading.ready:
        sleep(POLL_SECONDS)
        yield False


def _share_cores(jobs: list[Job], workers: int, budget: Budget) -> None:
    """The next slice goes to the job that has used the least time. Wasted time counts fourfold."""
    waiting = PriorityQueue[tuple[float, int]]()
    for index in range(len(jobs)):
        waiting.put((0, index))

    def work() -> None:
        try:
            while not budget.exhausted:
                (used, index), started = waiting.get_nowait(), budget.spent
                with suppress(StopIteration):
                    weight = 1 if next(jobs[index]) else 4
                    waiting.put((used + weight * (budget.spent - started), index))
        except Empty:
            return
        except BaseException:
            budget.cancel()
            raise

    with ThreadPoolExecutor(workers) as pool:
        others = [pool.submit(work) for _ in range(workers - 1)]
        work()
    for other in others:
        other.result()
