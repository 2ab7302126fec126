import signal
import threading

import pytest
from fixtures.layouts import layout

from gridwright.io.render import typeset
from gridwright.io.render.formats import render
from gridwright.io.render.options import Format, RenderOptions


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


@pytest.mark.parametrize(
    ("text", "font", "uses_installed_fonts"),
    [("Été κόσμος мир שלום ≥", None, False), ("Été", "Libertinus Serif", True)],
)
def test_installed_fonts_are_used_only_on_request(monkeypatch, text, font, uses_installed_fonts):
    asked, fonts = set(), typeset._fonts
    monkeypatch.setattr(typeset, "_fonts", lambda **how: asked.update(how.values()) or fonts(**how))
    render(layout("CAT", {"cat": text}), Format.PDF, RenderOptions(font=font))
    assert (True in asked) == uses_installed_fonts


def test_installed_fonts_serve_for_letters_that_typst_lacks(monkeypatch):
    monkeypatch.setattr(typeset, "_can_draw", lambda letters, installed_too=True: installed_too)
    assert typeset.needs_installed_fonts({"clue": "日本"})
