from contextlib import ExitStack

import pytest


@pytest.fixture
def exit_stack():
    with ExitStack() as stack:
        yield stack
