import gc
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from backend.messages.access import Role
from backend.messages.change import Change, Fact
from backend.messages.errors import Conflict, Forbidden, InputError, NotFound
from backend.service import history, rules, scenes
from backend.service.core import Service
from backend.world.facts import facts_of
from backend.world.generator import generate
from tests.cottage import FILE, Cottage


def owned(thing, owner):
    return Change(add=frozenset({Fact(thing, "owner", owner)}))


def test_a_stored_scene_comes_back_the_same_in_another_process(service):
    scene = generate(3, objects=150, geometry=True)
    opened = scenes.store(service, "Zoë's “house”", scene)
    thing = next(thing.id for thing in scene.things.values() if not thing.owner)
    changed = scenes.commit(service, opened, owned(thing, "True"), "An owner whose name is no flag")
    with Service.open() as other:
        assert scenes.open_scene(other, opened.name).scene == changed.scene
        assert scenes.scene_at(other, opened.name, 0) == scene


def test_a_cached_world_catches_up_and_is_not_built_again(service, cottage):
    with Service.open() as other:
        before = scenes.open_scene(other, cottage.name)
        cottage.edit("oven", is_on=True)
        cottage.edit("white_mug", parent="table")
        after = scenes.open_scene(other, cottage.name)
    assert (after.revision, after.world, after.scene) == (2, before.world, cottage.scene)
    assert not before.scene.things["oven"].is_on


def test_of_edits_made_on_one_revision_only_one_is_kept(cottage):
    base = cottage.opened

    def edit(owner):
        with Service.open() as own:
            try:
                return scenes.commit(own, base, owned("bowl", owner), owner) and owner
            except Conflict:
                return None

    with ThreadPoolExecutor(5) as pool:
        kept = list(filter(None, pool.map(edit, "ABCDE")))
    assert (cottage.opened.revision, kept) == (1, [cottage.scene.things["bowl"].owner])


def test_a_change_that_would_break_the_scene_is_not_stored(service, cottage):
    with pytest.raises(InputError, match="more than one place"):
        scenes.commit(service, cottage.opened, Change(add=frozenset({Fact("bowl", "isOntopOf", "sofa")})), "Twice")
    assert cottage.opened.revision == 0


def test_undo_walks_back_through_the_edits(service, cottage):
    start, middle = cottage.scene, cottage.edit("oven", is_on=True).scene
    cottage.edit("white_mug", parent="table")
    assert scenes.undo(service, cottage.opened).scene == middle
    assert scenes.undo(service, cottage.opened).scene == start
    with pytest.raises(InputError, match="no edit to undo"):
        scenes.undo(service, cottage.opened)


def test_a_name_used_again_is_a_new_scene_and_the_history_stays(service, cottage):
    old = cottage.edit("oven", is_on=True)
    rules.never_enter(service, cottage.name, "bedroom")
    with Service.open() as other:
        scenes.delete(other, cottage.name)
        Cottage(other).edit("fridge", is_open=True)
    assert not cottage.scene.things["oven"].is_on
    assert rules.rules_of(service, cottage.name) == []
    assert history.search(service, cottage.name, "changed oven")
    with pytest.raises(Conflict):
        scenes.commit(service, old, owned("bowl", "Ann"), "Too late")


@pytest.mark.parametrize("name", ["cottage", "house", "", "a/b", "..", "x" * 101, "bell\a"])
def test_a_name_that_is_taken_or_unusable_is_refused(service, cottage, name):
    with pytest.raises(InputError, match="name"):
        scenes.store(service, name, cottage.scene)


def test_files_are_told_apart_by_path_and_content(service, tmp_path):
    first, second = tmp_path / "a" / "house.yaml", tmp_path / "b" / "house.yaml"
    for path in (first, second):
        path.parent.mkdir()
        shutil.copy(FILE, path)
    original = scenes.resolve(service, str(first))
    assert scenes.resolve(service, str(first)).id == original.id
    assert scenes.resolve(service, str(second)).id != original.id
    first.write_text(FILE.read_text().replace("colour: red", "colour: tan"))
    assert scenes.resolve(service, str(first)).scene.things["red_mug"].colour == "tan"
    assert "red_mug" not in scenes.resolve(service, "house").scene.things
    assert scenes.names(service) == list(scenes.bundled())


def test_a_file_always_gives_what_it_says_even_if_its_copy_was_changed(service):
    opened = scenes.resolve(service, str(FILE))
    scenes.commit(service, opened, owned("bowl", "Ann"), "Edited the copy")
    assert facts_of(scenes.resolve(service, str(FILE)).scene) == facts_of(opened.scene)


def test_only_the_processs_owner_opens_files_and_a_viewer_edits_nothing(service, cottage):
    with pytest.raises(Forbidden):
        scenes.resolve(service.acting_as("Ann"), str(FILE))
    with pytest.raises(Forbidden):
        scenes.commit(service.acting_as("Vic", Role.VIEWER), cottage.opened, owned("bowl", "Vic"), "Mine")
    with pytest.raises(NotFound, match="cottage, flat, house"):
        scenes.resolve(service, "castle")


def test_asking_for_unknown_scenes_leaves_nothing_behind(service):
    for number in range(50):
        with suppress(NotFound):
            service.worlds.open(f"nowhere {number}")
    gc.collect()
    assert len(service.worlds._locks) == 0
