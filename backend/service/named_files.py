"""A scene may name model and arm files, which a rehearsal reads. Only someone who may open files can add such names."""

from collections.abc import Iterable

from msgspec import DecodeError, json

from backend.messages.body import Body
from backend.messages.change import Fact
from backend.messages.errors import Forbidden, InputError
from backend.service.core import Service


def require_none_new(service: Service, added: Iterable[Fact], replaced: Iterable[Fact] = ()) -> None:
    """The refusal is the same whether or not the file exists."""
    if not service.actor.reads_files and (files := _files_in(added) - _files_in(replaced)):
        raise Forbidden(
            f"The scene names the file “{min(files)}”, and {service.actor.name} may not open files by path. "
            "Use a shape or a bundled arm, or import it on the server with `forethought scene import`."
        )


def _files_in(facts: Iterable[Fact]) -> set[str]:
    from backend.physics.arm_models import bundled_arms

    models, arms = set(), set()
    for fact in facts:
        if fact.predicate == "arm":
            arms.add(str(fact.object))
        elif fact.predicate == "body":
            try:
                body = json.decode(str(fact.object), type=Body)
            except DecodeError as error:
                raise InputError(f"The body of {fact.subject} cannot be read: {error}.") from None
            models.add(body.model or "")
            arms.add(body.arm or "")
    return (models | {arm for arm in arms if arm.lower() not in bundled_arms()}) - {""}
