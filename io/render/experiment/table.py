"""A row for each run."""

import csv
import io

from rich.table import Table

from gridwright.io.render.terminal import listing, plain
from gridwright.models.experiment import Experiment

_STARTS_A_FORMULA = ("=", "+", "-", "@")


def display(experiment: Experiment) -> Table:
    rows = [run.outline() for run in experiment.runs]
    names = [name for name in rows[0] if any(row[name] is not None for row in rows)]
    return listing([{name: row[name] for name in names} for row in rows])


def csv_file(experiment: Experiment) -> bytes:
    rows = experiment.rows()
    page = io.StringIO()
    writer = csv.writer(page, lineterminator="\n")
    writer.writerow(rows[0])
    writer.writerows(map(_for_a_spreadsheet, row.values()) for row in rows)
    return page.getvalue().encode()


def _for_a_spreadsheet(cell: object) -> object:
    """An apostrophe keeps a name such as =1+1 from being run as a formula."""
    if not isinstance(cell, str):
        return cell
    text = plain(cell)
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text
