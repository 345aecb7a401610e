import pytest

from backend.formats.reading import read_scene
from backend.service import scenes
from backend.storage.schema import new_id


@pytest.fixture
def stored(server):
    """Stores a building of this test's own on the shared server, and gives its name."""

    def store(scene):
        return scenes.store(server.service, new_id(), scene).name

    return store


@pytest.fixture
def house(stored):
    return stored(read_scene(scenes.bundled()["house"]).scene)
