"""The lab notebook runs from top to bottom, and says what its text promises."""

import re
from pathlib import Path

import nbformat
from nbclient import NotebookClient

LAB = Path(__file__).parent.parent / "examples" / "lab.ipynb"


def test_the_lab_notebook(tmp_path):
    notebook = nbformat.read(LAB, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs for cell in cells)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in cells for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    shown = [output.data for output in outputs if "data" in output]
    assert all("text/html" in views for views in shown)
    text = "".join([views["text/plain"] for views in shown] + [o.get("text", "") for o in outputs])
    assert text.count("proved impossible") == 1
    assert "error" not in text
    for promised in ("optimal 28 28", "m.any(a, b)", "four rows at most", "4 solutions"):
        assert promised in text
    half, whole = map(int, re.findall(r"3: (\d+) of (\d+)", text)[0])
    assert 0 < 2 * half == whole
