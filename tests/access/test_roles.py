"""The service itself refuses, whichever front door calls it."""

import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from backend.formats.corrections import Corrections
from backend.formats.files import Options
from backend.messages.access import Role
from backend.messages.body import Body
from backend.messages.errors import Forbidden
from backend.messages.robot import Profile
from backend.service import (
    accounts,
    approval,
    chat,
    conversations,
    editing,
    history,
    importing,
    queue,
    regression,
    rehearsals,
    robots,
    rules,
    runs,
    scenes,
    tokens,
)
from backend.world.facts import difference
from tests.cottage import FILE, SIMULATED


def dump(home):
    with closing(sqlite3.connect(home / "forethought.db")) as raw:
        return list(raw.iterdump())


def with_mug(scene, **fields):
    return scene.updated(things=[replace(scene.things["white_mug"], **fields)])


def test_a_viewer_changes_nothing(service, cottage, home):
    run, plan, viewer = cottage.approve(), cottage.offer(), service.acting_as("Vic", Role.VIEWER)
    before = dump(home)
    for call, *arguments in (
        (conversations.start, "cottage"),
        (chat.say, plan.conversation, "stop"),
        (chat.replan, plan.id),
        (approval.approve, plan.id, plan.plan.digest, SIMULATED),
        (approval.reject, plan.id, "No"),
        (rehearsals.start, plan),
        (runs.pause, run.id),
        (runs.cancel, run.id),
        (queue.add, "cottage", "Fetch the mug"),
        (history.leave_note, "cottage", "Hello"),
        (rules.never_enter, "cottage", "kitchen"),
        (robots.configure, "cottage", SIMULATED, Profile()),
        (scenes.store, "copy", cottage.scene),
        (editing.edit, "cottage", lambda scene: with_mug(scene, parent="table")),
        (importing.read_uploads, [], Options()),
        (lambda service: list(regression.replay(service, "cottage")),),
    ):
        with pytest.raises(Forbidden, match="role of operator"):
            call(viewer, *arguments)
    assert dump(home) == before


def test_an_operator_does_not_administer(service, cottage, home):
    accounts.allow(service, "ann@example.org", Role.OPERATOR)
    before, operator = dump(home), service.acting_as("Ann", Role.OPERATOR).acting_as("Ann", Role.ADMIN)
    for call, *arguments in (
        (scenes.delete, "cottage"),
        (robots.add, "cottage", "Tiago"),
        (tokens.for_operator, "Ann"),
        (tokens.listed,),
        (tokens.revoke, "1"),
        (accounts.allow, "bob@example.org", Role.VIEWER),
        (accounts.listed,),
        (accounts.set_role, "ann@example.org", Role.ADMIN),
        (accounts.set_password, "ann@example.org", "twelve letters"),
        (accounts.unlock, "ann@example.org"),
        (accounts.remove, "ann@example.org"),
    ):
        with pytest.raises(Forbidden, match="role of admin"):
            call(operator, *arguments)
    assert dump(home) == before


def test_even_an_admin_opens_no_file_by_path(service):
    admin = service.acting_as("Ada", Role.ADMIN)
    with pytest.raises(Forbidden, match="by path"):
        scenes.resolve(admin, str(FILE))
    with pytest.raises(Forbidden, match="by path"):
        importing.read(admin, [FILE], Options())


@pytest.mark.parametrize(
    ("body", "is_file"),
    [("{model: mesh.obj}", True), ("{model: panda}", True), ("{arm: arm.yaml}", True), ("{arm: Panda}", False)],
)
def test_an_upload_names_no_file(service, body, is_file):
    admin = service.acting_as("Ada", Role.ADMIN)
    text = f"rooms:\n  - room: kitchen\n    things:\n      - {{thing: table, body: {body}}}\n"
    source = importing.read_uploads(admin, [importing.Upload("lab.yaml", text.encode())], Options())
    report = importing.preview(source, Corrections())
    if is_file:
        with pytest.raises(Forbidden, match="names the file"):
            importing.accept(admin, source, report, "lab")
    else:
        importing.accept(admin, source, report, "lab")
    assert ("lab" in scenes.names(service)) != is_file


def test_an_edit_keeps_the_files_that_a_scene_names_and_adds_none(service, cottage):
    ann, opened = service.acting_as("Ann", Role.OPERATOR), cottage.edit("white_mug", body=Body(model="mug.obj"))
    armed = replace(opened.scene, robot=replace(opened.scene.robot, arm="arm.yaml"))
    for after in (armed, with_mug(opened.scene, body=Body(model="other.obj"))):
        with pytest.raises(Forbidden, match="names the file"):
            scenes.commit(ann, opened, difference(opened.scene, after), "Edited")
    editing.edit(ann, "cottage", lambda scene: with_mug(scene, body=Body(mass=1, model="mug.obj")))
    bare = editing.edit(ann, "cottage", lambda scene: with_mug(scene, body=None))
    assert scenes.undo(ann, bare).scene.things["white_mug"].body == Body(mass=1, model="mug.obj")
