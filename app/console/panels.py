"""Where features add to the chat and the audit view. Each entry is "module:function", imported when first drawn."""

from collections.abc import Callable, Iterator
from pkgutil import resolve_name
from typing import Any

# (service): above every page.
BANNERS: tuple[str, ...] = ("app.console.banner:needs_help", "app.console.memory.wrong:dialog")

# (service, turn, latest): under a reply in the chat. `latest` says whether it is the conversation's last.
UNDER_REPLY: tuple[str, ...] = (
    "app.console.rehearsal:under_reply",
    "app.console.scenes.proposal:panel",
    "app.console.search_offer:under_reply",
    "app.console.memory.panels:under_reply",
)

# (service, plan): in the audit view, under the viewer, where the operator decides.
BESIDE_PLAN: tuple[str, ...] = (
    "app.console.rehearsal:beside_plan",
    "app.console.approval:panel",
    "app.console.memory.panels:beside_plan",
)

# (service, plan): in the audit view, across the page.
BELOW_PLAN: tuple[str, ...] = ("app.console.rehearsal:below_plan",)

# (service, plan) -> a `views.steps.Mark` for steps, by index: shown beside them in the audit view.
STEP_MARKS: tuple[str, ...] = (
    "app.console.rehearsal:marks",
    "app.console.approval:marks",
)


def each(slot: tuple[str, ...]) -> Iterator[Callable[..., Any]]:
    return map(resolve_name, slot)
