import io
import os
import sys
from subprocess import CompletedProcess

import pytest

from gridwright.cli.app import run


@pytest.fixture
def gridwright(scratch, capfd, monkeypatch):
    """The command, from its arguments to its exit code, without a second to start a process."""

    def command(*arguments, input=""):  # noqa: A002
        with monkeypatch.context() as patch:
            patch.setattr(sys, "argv", ["gridwright", *map(str, arguments)])
            patch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(input.encode())))
            patch.setattr(sys, "stderr", sys.stderr)  # To have it back afterwards.
            patch.setattr(sys, "excepthook", sys.excepthook)
            patch.setattr(os, "_exit", sys.exit)
            with pytest.raises(SystemExit) as ending:
                run()
        return CompletedProcess(arguments, ending.value.code, *capfd.readouterr())

    return command
