import pytest

from tests.host.conftest import bogey
from tests.support.stored import ids_as_stored

__all__ = ["bogey"]


@pytest.fixture(autouse=True)
def the_same_people():
    with ids_as_stored():
        yield
