"""Bytes from and to the file system. A file is written whole or not at all."""

import errno
import os
import re
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gridwright.io.errors import InputError
from gridwright.io.limits import MAX_FILE_BYTES

STANDARD_INPUT = "-"

_SURROGATE = re.compile("[\ud800-\udfff]")


def name_of(source: str | Path) -> str:
    """For messages and results. Bytes that are not UTF-8 are replaced, since JSON has no others."""
    if str(source) == STANDARD_INPUT:
        return "standard input"
    return _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", str(source))


def read_bytes(source: str | Path) -> bytes:
    """At most one byte more than the limit, so that an endless stream is refused too."""
    with _reported("cannot be read", name_of(source)):
        if str(source) != STANDARD_INPUT:
            with Path(source).open("rb") as file:
                return file.read(MAX_FILE_BYTES + 1)
        if sys.stdin is None:
            raise _os_error(errno.EBADF)
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)


def check_writable(path: str | Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse an output now that would fail, or destroy an input, after a long solve."""
    path = Path(path)
    with _reported("cannot be written", name_of(path)):
        if path.is_dir():
            raise _os_error(errno.EISDIR)
        if any(is_same_file(path, other) for other in inputs):
            raise _os_error(errno.EEXIST, "it is an input file; choose another name")
        if path.exists() and not os.access(path, os.W_OK):
            raise _os_error(errno.EACCES)
        if not is_stream(path):
            target = _target_of(path)
            with _draft_beside(target):
                if target.exists():
                    _replace(target, target)  # It changes nothing, but fails as writing would.


def write_whole(path: str | Path, data: bytes) -> None:
    """Write to a new file and rename it, so that no reader ever sees half of it."""
    path = Path(path)
    with _reported("cannot be written", name_of(path)):
        if is_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
            return
        target = _target_of(path)
        with _draft_beside(target) as draft:
            with draft.open("wb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, target)


def remove(path: Path) -> None:
    with _reported("cannot be removed", str(path)):
        path.unlink(missing_ok=True)


def make_folder(path: Path) -> None:
    with _reported("cannot be made a folder", str(path)):
        path.mkdir(parents=True, exist_ok=True)


def is_same_file(first: Path, second: Path) -> bool:
    return first.is_file() and second.exists() and first.samefile(second)


def is_stream(path: Path) -> bool:
    """A device or a pipe cannot be replaced, nor can a file that a shell holds open for us."""
    if path.exists() and not path.is_file():
        return True
    return path.as_posix().startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/"))


def _target_of(path: Path) -> Path:
    """The file at the end of any links, which need not exist yet."""
    target = Path(os.path.realpath(path))
    if target.is_symlink():
        raise _os_error(errno.ELOOP)
    if not target.parent.exists():
        raise _os_error(errno.ENOENT, f"no such directory: {target.parent}")
    return target


def _replace(new: Path, target: Path) -> None:
    """Windows does not let a file be replaced while a viewer has it open."""
    try:
        new.replace(target)
    except PermissionError:
        reason = "it is open in another program, or protected; close it, or choose another name"
        raise _os_error(errno.EACCES, reason) from None


@contextmanager
def _draft_beside(target: Path) -> Iterator[Path]:
    """An empty file on the target's file system. Unlike tempfile's, its mode follows the umask."""
    draft = target.with_name(f".gridwright-{secrets.token_hex(8)}.tmp")
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _os_error(code: int, reason: str | None = None) -> OSError:
    return OSError(code, reason or os.strerror(code))


@contextmanager
def _reported(failure: str, name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:  # ValueError: a name that no file can have.
        reason = getattr(error, "strerror", None) or str(error)
        raise InputError(f"{failure}: {reason[:1].lower()}{reason[1:]}", name) from error
