"""A checkout runs without these lists, and an installed wheel does not."""

import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
SETUPTOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]


def packages_that_hold(pattern):
    return {
        ".".join([package, *path.parent.relative_to(ROOT / folder).parts])
        for package, folder in SETUPTOOLS["package-dir"].items()
        for path in (ROOT / folder).rglob(pattern)
    }


def test_every_folder_of_code_is_a_listed_package():
    assert set(SETUPTOOLS["packages"]) == packages_that_hold("*.py")


def test_every_folder_of_templates_is_listed_as_data():
    data = SETUPTOOLS["package-data"]
    assert {name for name in data if "templates/**/*" in data[name]} == packages_that_hold(
        "templates"
    )
