import signal
import threading

import pytest

from gridwright.io.render import typeset


def test_ctrl_c_is_heard_before_typst_has_finished(monkeypatch):
    may_finish, has_finished = threading.Event(), threading.Event()

    class Deaf:
        """Like native code, it lets no signal through to its own thread."""

        def compile(self, **_):
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            may_finish.wait(10)
            has_finished.set()
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])

    monkeypatch.setattr(typeset.Document, "_compiler", lambda *_: Deaf())
    with pytest.raises(KeyboardInterrupt):
        typeset.Document("any.typ", {}).compile("pdf")
    assert not has_finished.is_set()
    may_finish.set()
