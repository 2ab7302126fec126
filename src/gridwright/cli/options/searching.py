"""How to search."""

from dataclasses import dataclass
from typing import Annotated, Any

from gridwright.cli.options.groups import Group, in_panel
from gridwright.io.errors import InputError, quoted
from gridwright.models.budget import EngineChoice, Formulation

_search = in_panel("Search")
_ENGINES = "cpsat, anneal, or auto for all side by side."
_FORMULATIONS = "The CP-SAT model: box or crossing; for a room, levels or cover."
_SEEDS = "A different seed gives a different layout."


@dataclass
class _AnySearch(Group):
    time_limit: Annotated[
        str | None, _search("Such as 30, 5m or 8h; 10 seconds unless given.", metavar="TIME")
    ] = None
    effort: Annotated[
        float | None,
        _search("Limit the work, not the time, so that a run can be repeated.", metavar="N"),
    ] = None
    workers: Annotated[int | None, _search("The cores to use; all unless given.", metavar="N")] = (
        None
    )
    log: Annotated[bool, _search("Show CP-SAT's log and each improvement.", "--log")] = False
    param: Annotated[
        list[str] | None, _search("Set a parameter of CP-SAT.", metavar="NAME=VALUE")
    ] = None

    def given(self) -> dict[str, Any]:
        options = super().given()
        if settings := options.pop("param", None):
            options["parameters"] = dict(map(_name_and_value, settings))
        return options


@dataclass
class Searching(_AnySearch):
    engine: Annotated[EngineChoice | None, _search(_ENGINES)] = None
    formulation: Annotated[Formulation | None, _search(_FORMULATIONS, metavar="NAME")] = None
    seed: Annotated[int | None, _search(_SEEDS, metavar="N")] = None


@dataclass
class VariedSearching(_AnySearch):
    """Each of these may be repeated, for an experiment."""

    engine: Annotated[list[EngineChoice] | None, _search(f"{_ENGINES} Repeat it to compare.")] = (
        None
    )
    formulation: Annotated[
        list[str] | None, _search(f"{_FORMULATIONS} Repeat it to compare.", metavar="NAME")
    ] = None
    seed: Annotated[list[int] | None, _search(f"{_SEEDS} Repeat it to compare.", metavar="N")] = (
        None
    )


def _name_and_value(setting: str) -> tuple[str, str]:
    name, _, value = map(str.strip, setting.partition("="))
    if not (name and value):
        raise InputError(f"--param is NAME=VALUE, such as symmetry_level=0, not {quoted(setting)}")
    return name, value
