import pytest

from gridwright.models.errors import naming_flags


@pytest.fixture(autouse=True)
def messages_as_at_the_command_line():
    with naming_flags():
        yield
