"""What a run is given: files, folders of files, and instances."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gridwright.io.errors import InputError, note, reading
from gridwright.io.files import make_folder, name_of
from gridwright.io.read import override, picture_files, read
from gridwright.io.render.options import Format
from gridwright.keywords import InstanceKeywords, take
from gridwright.models.crossword.schema import MAX_TITLE_LENGTH, Crossword
from gridwright.models.puzzles import Instance

Source = str | Path | Instance
Sources = Source | Iterable[Source] | Mapping[str, Instance]
"""A mapping gives each instance a name."""

# Not .md, .puz or .ipuz: in a folder, those are more often a README or our own output than a list.
INSTANCE_SUFFIXES = (
    *("", ".csv", ".ewl", ".in", ".json", ".toml", ".tsv", ".txt"),
    *(".docx", ".ods", ".xlsm", ".xlsx"),
)
_HIDDEN = (".", "~$")
"""Office keeps a lock file, ~$NAME, beside each open document."""
_NOT_IN_A_FILE_NAME = re.compile(r'[\x00-\x1f\x7f\\/:*?"<>|]+|^[. ]+|[. ]+$')
_LONGEST_FILE_NAME = 50


@dataclass(frozen=True, eq=False)
class Input:
    """A file, or an instance that is at hand."""

    name: str
    """For messages and tables."""
    path: Path
    title: str | None
    """For a crossword that has none of its own."""
    stems: tuple[str, ...]
    """Names for its output. Each later one is for when another input has the one before."""
    instance: Instance | None = None

    @classmethod
    def of_file(cls, file: Path) -> "Input":
        title = (
            None
            if name_of(file) == name_of("-")
            else name_of(file.stem).replace("_", " ")[:MAX_TITLE_LENGTH]
        )
        stems = file.stem, file.name, f"{file.parent.name}-{file.name}"
        return cls(name_of(file), file, title, stems)

    @classmethod
    def named(cls, title: str | None, number: int, instance: Instance | None = None) -> "Input":
        name = title or f"puzzle {number}"
        stem = _NOT_IN_A_FILE_NAME.sub("-", name[:_LONGEST_FILE_NAME])
        return cls(
            name,
            Path(stem),
            title and title[:MAX_TITLE_LENGTH],
            (stem, f"{stem} ({number})"),
            instance,
        )

    def read(self, options: Mapping[str, Any]) -> Instance:
        if self.instance is None:
            return read(self.path, **options)
        with reading(self.name):
            return override(self.instance, **take(dict(options), InstanceKeywords.__annotations__))

    def read_titled(self, options: Mapping[str, Any]) -> Instance:
        instance = self.read(options)
        if isinstance(instance, Crossword) and instance.title is None and self.title:
            return override(instance, title=self.title)
        return instance


def list_inputs(sources: Sources) -> list[Input]:
    """In the order given, and each file once."""
    if isinstance(sources, Mapping):
        numbered = enumerate(sources.items(), 1)
        return [Input.named(str(name), number, instance) for number, (name, instance) in numbered]
    inputs: dict[object, Input] = {}
    for source in [sources] if isinstance(sources, str | Path | Instance) else sources:
        if isinstance(source, Instance):
            inputs[len(inputs)] = Input.named(source.title, len(inputs) + 1, source)
        else:
            inputs |= {file: Input.of_file(file) for file in list_files([source])}
    return list(inputs.values())


def list_files(
    sources: Iterable[str | Path], suffixes: Sequence[str] = INSTANCE_SUFFIXES
) -> list[Path]:
    """Each file once. A folder stands for the files directly in it that have these suffixes."""
    files = []
    for source in map(Path, sources):
        if not source.is_dir():
            files.append(source)
            continue
        visible = [path for path in source.glob("*") if not path.name.startswith(_HIDDEN)]
        usable = [path for path in visible if path.is_file() and path.suffix.lower() in suffixes]
        if not usable:
            kind = "instance" if suffixes is INSTANCE_SUFFIXES else f"{' or '.join(suffixes)} file"
            raise InputError(f"there is no {kind} in this folder", name_of(source))
        if others := sorted(name_of(path.name) for path in set(visible) - set(usable)):
            note(f"{name_of(source)}: passed over {', '.join(others)}")
        files += sorted(usable, key=_natural_order)
    return list(dict.fromkeys(files))


def output_paths(
    inputs: Sequence[Input], folder: Path, formats: Sequence[Format]
) -> dict[Input, dict[Format, Path]]:
    """Each input's file in each format. This makes the folder."""
    stems = _output_stems(inputs)
    make_folder(folder)
    return {
        one: {kind: folder / (stems[one] + kind.extension) for kind in formats} for one in inputs
    }


def _output_stems(inputs: Sequence[Input]) -> dict[Input, str]:
    """A file name for each input, less the extension, that no other input has in any case."""
    choices = {one: list(one.stems) for one in inputs}
    while True:
        uses = Counter(stems[0].casefold() for stems in choices.values())
        clashing = [one for one, stems in choices.items() if uses[stems[0].casefold()] > 1]
        if not clashing:
            return {one: stems[0] for one, stems in choices.items()}
        for one in clashing:
            del choices[one][0]
            if not choices[one]:
                raise InputError("another input has the same name; rename one", one.name)


def files_named_in(options: Mapping[str, Any]) -> list[Path]:
    """The further inputs, which no output may replace either."""
    named = (options.get(name) for name in ("fill", "shape", "rules"))
    return [Path(name) for name in named if isinstance(name, str | Path)]


def files_read(files: Sequence[Path], options: Mapping[str, Any]) -> list[Path]:
    """Every file that no output may replace: these, their pictures, and those that options name."""
    pictures = [picture for file in files for picture in picture_files(file, options)]
    return [*files, *pictures, *files_named_in(options)]


def _natural_order(path: Path) -> tuple[list[str | int], str]:
    """As a file manager sorts, so that week 2 comes before week 10."""
    pieces = re.split("([0-9]+)", path.name.casefold())
    return [int(piece) if odd % 2 else piece for odd, piece in enumerate(pieces)], path.name
