"""What makes a dataclass a group of options."""

import inspect
from collections.abc import Callable
from dataclasses import asdict, dataclass, is_dataclass
from functools import wraps
from typing import Any

from typer import Option


def in_panel(panel: str) -> Callable[..., Any]:
    def option(text: str, *names: str, metavar: str | None = None) -> Any:
        return Option(*names, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)

    return option


@dataclass
class Group:
    def given(self) -> dict[str, Any]:
        """The options that were typed. The others must not override what a file says."""
        unset: tuple[Any, ...] = (None, False)
        return {k: v for k, v in asdict(self).items() if not any(v is mark for mark in unset)}


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show typer each Group parameter as its fields, and hand the command the group."""
    parameters = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: parameter.annotation
        for name, parameter in parameters.items()
        if is_dataclass(parameter.annotation)
    }
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @wraps(command)
    def gathering(**values: Any) -> None:
        for name, group in groups.items():
            values[name] = group(**{field: values.pop(field) for field in fields[name]})
        command(**values)

    flat = [parameter for name, parameter in parameters.items() if name not in groups]
    flat += [parameter for group in fields.values() for parameter in group.values()]
    gathering.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    gathering.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return gathering
