"""The animated viewer: three.js playing a timeline. Playing and scrubbing never leave the browser."""

from app.console.assets import mount
from backend.messages.timeline import Timeline


def viewer(
    timeline: Timeline,
    *,
    key: str,
    height: int = 420,
    title: str = "",
    clock: str = "",
    seek: float | None = None,
    autoplay: bool = False,
) -> None:
    """Viewers that name the same `clock` play and scrub together. Each new value of `seek` moves to that time."""
    settings = {"height": height, "title": title, "clock": clock or key, "seek": seek, "autoplay": autoplay}
    mount("viewer/viewer", {"timeline": timeline, **settings}, key=key)
