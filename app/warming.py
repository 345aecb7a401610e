"""What a server loads ahead of need, and how it keeps its memory level afterwards."""

import ctypes
import gc
import platform
import time
from importlib import import_module

from app.console import navigation, session
from backend.language.words.spelling import is_english
from backend.models import embeddings
from backend.service import scenes, suggestions, workers
from backend.service.core import Service

FIRST_PAGE_SECONDS = 4  # for which what can wait does, so as not to slow the first page down
_M_ARENA_MAX = -8  # from glibc's malloc.h


def share_one_heap() -> None:
    """glibc gives threads heaps of their own, each of which stays as large as the largest request that it served."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def warm(owner: Service) -> None:
    opened = scenes.open_scene(owner, session.first_scene(owner))
    import_module("app.console.pages.chat")
    import_module("app.console.views.scene_graph").prepare(opened.scene)
    time.sleep(FIRST_PAGE_SECONDS)
    workers.prepare(owner, opened.name)
    suggestions.warm_agents(opened)
    is_english("dictionary")
    for entry in navigation.PAGES:
        import_module(f"app.console.pages.{entry.name}")
    import_module("pyvis.network")
    embeddings.warm().join()
    _settle()


def _settle() -> None:
    """All that is loaded by now stays. With that out of their way collections are quick, so they can be frequent."""
    gc.freeze()
    gc.set_threshold(5_000)
