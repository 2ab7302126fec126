"""The cooling schedule of every annealing search: geometric, over the whole of its budget."""

from gridwright.models.budget import Budget


def progress(budget: Budget) -> float:
    """The share of the budget that is spent, from 0 to 1."""
    return 1 - budget.left / budget.allowance


def cooled(first: float, last: float, budget: Budget) -> float:
    """The present value of a temperature, or other quantity, that goes from `first` to `last`."""
    return float(first * (last / first) ** progress(budget))
