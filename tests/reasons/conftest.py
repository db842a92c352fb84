import pytest

import blogkin


@pytest.fixture(scope="session")
def blogs(examples):
    return blogkin.read(examples)
