"""An experiment in any of its formats."""

from gridwright.io.render.experiment.picture import picture
from gridwright.io.render.experiment.table import csv_file, display
from gridwright.io.render.options import FileKind
from gridwright.io.render.terminal import as_text
from gridwright.models.experiment import Experiment


class ExperimentFormat(FileKind):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"
    SVG = "svg"
    PNG = "png"
    PDF = "pdf"


def render_experiment(experiment: Experiment, file_format: ExperimentFormat) -> bytes:
    match file_format:
        case ExperimentFormat.TEXT:
            return as_text(display(experiment)).encode()
        case ExperimentFormat.JSON:
            return (experiment.model_dump_json(indent=2) + "\n").encode()
        case ExperimentFormat.CSV:
            return csv_file(experiment)
    return picture(experiment, file_format)
