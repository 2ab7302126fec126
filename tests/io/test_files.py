import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from gridwright.io.errors import InputError
from gridwright.io.files import check_writable, write_whole

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links, modes and devices")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes(b"old")
    return path


def test_checking_leaves_nothing_behind(tmp_path, old):
    check_writable(tmp_path / "new.txt", [old, Path("-")])
    check_writable(old, [])
    assert list(tmp_path.iterdir()) == [old]
    assert old.read_bytes() == b"old"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (".", "is a directory"),
        ("gone/new.txt", "no such directory"),
        ("old.txt/new.txt", "not a directory"),
        ("old.txt", "an input file"),
        ("n" * 300, "too long"),
    ],
)
def test_an_output_that_would_fail_is_refused(tmp_path, old, name, message):
    with pytest.raises(InputError, match=message):
        check_writable(tmp_path / name, [old])


@posix_only
@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_an_input_is_recognised_through_a_link(tmp_path, old, link):
    link(tmp_path / "link", old)
    with pytest.raises(InputError, match="an input file"):
        check_writable(tmp_path / "link", [old])


@posix_only
def test_writing_follows_a_link_and_keeps_the_mode(tmp_path, old):
    old.chmod(0o640)
    (tmp_path / "link").symlink_to(old)
    write_whole(tmp_path / "link", b"new")
    assert (tmp_path / "link").is_symlink()
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == (b"new", 0o640)


@posix_only
def test_a_new_file_honours_the_umask(tmp_path):
    before = os.umask(0o027)
    try:
        write_whole(tmp_path / "new.txt", b"new")
    finally:
        os.umask(before)
    assert (tmp_path / "new.txt").stat().st_mode & 0o777 == 0o640


def test_a_failed_write_keeps_the_old_file(monkeypatch, tmp_path, old):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="no space left"):
        write_whole(old, b"new")
    assert list(tmp_path.iterdir()) == [old]
    assert old.read_bytes() == b"old"


@posix_only
def test_a_pipe_is_written_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    check_writable(pipe, [])
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_whole(pipe, b"new")
        assert reader.read() == b"new"
    assert pipe.is_fifo()


@posix_only
def test_standard_output_that_a_shell_appends_to_a_file(old):
    script = "from gridwright.io.files import write_whole; write_whole('/dev/stdout', b' new')"
    with old.open("ab") as output:
        subprocess.run([sys.executable, "-c", script], stdout=output, check=True)
    assert old.read_bytes() == b"old new"
