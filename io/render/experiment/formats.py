"""The way in: an experiment in any of its formats."""

from enum import StrEnum
from pathlib import PurePath

from gridwright.io.errors import InputError
from gridwright.io.render.experiment.picture import picture
from gridwright.io.render.experiment.table import csv_file, display
from gridwright.io.render.terminal import as_text
from gridwright.models.experiment import Experiment


class ExperimentFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    SVG = "svg"
    PNG = "png"
    PDF = "pdf"

    @property
    def extension(self) -> str:
        return ".txt" if self is ExperimentFormat.TEXT else f".{self}"

    @property
    def is_binary(self) -> bool:
        return self in (ExperimentFormat.PNG, ExperimentFormat.PDF)

    @property
    def is_picture(self) -> bool:
        return self.is_binary or self is ExperimentFormat.SVG

    @classmethod
    def from_path(cls, path: str | PurePath) -> "ExperimentFormat":
        known = {member.extension: member for member in cls}
        if (extension := PurePath(path).suffix.lower()) not in known:
            cause = f"a comparison's name ends in one of {', '.join(known)}; or give --format"
            raise InputError(cause, str(path))
        return known[extension]


def render_experiment(experiment: Experiment, file_format: ExperimentFormat) -> bytes:
    match file_format:
        case ExperimentFormat.TEXT:
            return as_text(display(experiment)).encode()
        case ExperimentFormat.JSON:
            return (experiment.model_dump_json(indent=2) + "\n").encode()
        case ExperimentFormat.CSV:
            return csv_file(experiment)
    return picture(experiment, file_format)
