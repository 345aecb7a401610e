"""A worker that is ready before the first rehearsal or search needs one."""

from importlib import import_module

from backend.jobs.interface import Report
from backend.service import scenes
from backend.service.core import Service, service_of_worker
from backend.settings import Settings
from backend.world.layout import laid_out

SECONDS = 60.0


def prepare(service: Service, scene: str) -> None:
    """Nobody waits for it: if it fails, the first real job starts afresh."""
    service.executor.submit(_load, service.settings, scene, seconds=SECONDS)


def _load(_report: Report, settings: Settings, scene: str) -> None:
    for name in ("physics.rehearsal", "service.rehearsals", "service.searching"):
        import_module(f"backend.{name}")
    laid_out(scenes.open_scene(service_of_worker(settings), scene).scene)
