"""How to search."""

from dataclasses import dataclass
from typing import Annotated

from gridwright.cli.options.groups import Group, in_panel
from gridwright.models.budget import EngineChoice

_search = in_panel("Search")


@dataclass
class Searching(Group):
    time_limit: Annotated[float | None, _search("Seconds; 10 unless given.", metavar="S")] = None
    effort: Annotated[
        float | None, _search("Work in place of time, for a repeatable run.", metavar="N")
    ] = None
    engine: Annotated[EngineChoice | None, _search("auto runs them side by side.")] = None
    workers: Annotated[int | None, _search("Cores; all unless given.", metavar="N")] = None
    seed: Annotated[int | None, _search("Another seed, another layout.", metavar="N")] = None
