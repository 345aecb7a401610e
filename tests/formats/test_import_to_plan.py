"""From a file, through the chat, to a plan."""

import pytest

from backend.formats import edits
from backend.formats.corrections import Corrections
from backend.formats.files import Options
from backend.messages.errors import Conflict
from backend.service import approval, chat, conversations, editing, importing, scenes
from tests.formats.samples import json_file, procthor_house, spark_graph, written

NAMES = '''\
object,room,in or on,owner,connects to
table,Zoë’s bedroom,,,"Café ""Olé"""
crème brûlée,Zoë’s bedroom,on table,,
mug,Zoë’s bedroom,on table,O’Neil,
mug,Zoë’s bedroom,on table,Łukasz,
чайник,Кухня,,,"Café ""Olé"""
急須,会議室,,,Кухня
"12"" pizza","Café ""Olé""",,,
'''


def imported(service, *paths):
    source = importing.read(service, paths, Options())
    return importing.accept(service, source, importing.preview(source, Corrections()), "ours").scene


def said(service, words):
    return chat.say(service, conversations.start(service, "ours").id, words)


def carried(scene, turn):
    """What the plan picks up, and where it puts it."""
    thing = scene.things[next(step for step in turn.reply.plan.steps if step.action.startswith("pick")).args[-1]]
    target = scene.place_of(turn.reply.plan.steps[-1].args[-1])
    return thing.owner or thing.category, scene.spaces[target].label or scene.spaces[target].category


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Bring the crème brûlée to Кухня", ("crème brûlée", "Кухня")),
        ("Take the чайник to Zoë's bedroom", ("чайник", "Zoë’s bedroom")),
        ('Bring the 急須 to Café "Olé"', ("急須", 'Café "Olé"')),
        ("Bring Łukasz's mug to the 会議室", ("Łukasz", "会議室")),
        ("Bring O'Neil's mug to the 会議室", ("O'Neil", "会議室")),
        ('Bring the 12" pizza to the 会議室', ('12" pizza', "会議室")),
    ],
)
def test_names_in_any_script(service, tmp_path, words, expected):
    scene = imported(service, written(tmp_path, "a.csv", NAMES))
    assert carried(scene, said(service, words)) == expected


def test_a_fetch_across_an_open_plan(service, tmp_path):
    scene = imported(service, json_file(tmp_path, "a.json", procthor_house()))
    assert carried(scene, said(service, "Bring the apple to the living room")) == ("apple", "living room")


def test_a_fetch_in_a_hydra_graph(service, tmp_path):
    labels = written(tmp_path, "labels.csv", "3,table\n8,mug\n")
    scene = imported(service, json_file(tmp_path, "a.json", spark_graph()), labels)
    assert carried(scene, said(service, "Bring the mug to Room 3")) == ("mug", "Room 3")


def test_an_edit_makes_plans_stale_and_proposals_lapse(service, tmp_path):
    imported(service, written(tmp_path, "a.csv", NAMES))
    plan = conversations.plan(service, said(service, "Bring the чайник to the 会議室").plan_id)
    proposal = said(service, "The чайник is on the table now")
    assert not approval.changes_since(service, plan) and editing.standing(service, proposal) is editing.Standing.OPEN
    edited = editing.edit(service, "ours", lambda scene: edits.set_state(scene, "door_1", is_locked=True))
    assert "locked" in approval.changes_since(service, plan)[0]
    with pytest.raises(Conflict):
        editing.confirm(service, proposal)
    assert editing.standing(service, proposal) is editing.Standing.OVERTAKEN
    assert scenes.open_scene(service, "ours").scene == edited.scene
