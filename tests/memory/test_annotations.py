import json
import subprocess
import sys

import pytest

from backend.messages.access import Role
from backend.messages.annotation import Fault, Occasion, Outcome, Source
from backend.messages.errors import Forbidden, InputError, NotFound
from backend.messages.memory import Home, Name, Phrasing, Standing, Sticks, Word
from backend.service import annotations, incidents, memory, memory_files, regression
from tests.cottage import Cottage
from tests.memory.conftest import Operator

CORRECTIONS = {
    "Put my mug on the table": Name("my mug", ("red_mug",)),
    "Put a slurper on the table": Word("slurper", "mug"),
    "Put the bowl away": Home("bowl", "pantry"),
    "The bowl is thirsty": Phrasing("The bowl is thirsty", "Put the bowl in the fridge"),
    "Put the white mug on the table": Sticks("kitchen_door"),
}


def outcomes(operator):
    return [each.outcome for each in regression.replay(operator.service, operator.scene)]


def annotate_all(operator):
    return [operator.ask(said) and operator.correct(lesson)[0] for said, lesson in CORRECTIONS.items()]


def test_the_inbox_holds_failures_until_they_are_annotated_or_dismissed(ann):
    for message in ("Put a slurper on the table", "Put the red mug on the table", "Bring a piano to the hall"):
        ann.ask(message)
    piano, slurper = annotations.inbox(ann.service, ann.scene)
    incident = incidents.of(ann.service, slurper.source)
    assert (incident.fault, incident.phrases[0].noun) == (Fault.UNKNOWN_WORD, "slurper")
    annotations.annotate(ann.service, slurper.source, [Word("slurper", "mug")], "As Gran says")
    assert annotations.inbox(ann.service, ann.scene) == [piano]
    annotations.dismiss(ann.service, piano.source)
    assert not annotations.inbox(ann.service, ann.scene)
    assert [(day.occasion, day.failures) for day in annotations.over_time(ann.service, ann.scene)] == [("reply", 1)]


def test_the_form_knows_the_request_behind_an_answer(ann):
    ann.ask("Open the fridge")
    ann.say("Put the mug on the table")
    ann.say("the red one")
    incident = incidents.of(ann.service, Source(Occasion.REPLY, ann.conversation, 3))
    assert incident.said == "Put the mug on the table"
    assert set(incident.phrases[0].candidates) == {"red_mug", "white_mug"}


def test_the_regression_check_follows_memory_and_changes_nothing(ann, cottage):
    entries = annotate_all(ann)
    cottage.edit("white_mug", parent="desk")  # the replay is in the building as it was
    assert outcomes(ann) == [Outcome.FIXED] * len(entries)
    assert [memory.get(ann.service, entry.id).helped for entry in entries] == [0] * len(entries)
    for entry in entries:
        memory.delete(ann.service, entry.id)
    assert outcomes(ann) == [Outcome.FAILING] * len(entries)


def test_a_note_alone_is_kept_and_still_fails(ann):
    ann.ask("Bring a piano to the hall")
    assert ann.correct(note="We do have one") == []
    assert outcomes(ann) == [Outcome.FAILING]


def test_an_entry_that_is_corrected_has_misled(ann):
    entry = ann.teach(Name("my mug", ("red_mug",)))
    ann.ask("Put my mug on the table")
    (new,) = ann.correct(Name("my mug", ("white_mug",)))
    old = memory.get(ann.service, entry.id)
    assert (old.helped, old.misled) == (0, 1)
    assert memory.rivals(ann.service, new) == [old]


def test_a_refused_annotation_stores_nothing(ann):
    ann.ask("Put my mug on the table")
    with pytest.raises(InputError):
        ann.correct(Name("my mug", ("red_mug",)), Sticks("bowl"))
    with pytest.raises(NotFound):
        annotations.annotate(ann.service, Source(Occasion.REPLY, ann.conversation, 9), note="No")
    with pytest.raises(Forbidden):
        annotations.dismiss(ann.service.acting_as("Vi", Role.VIEWER), Source(Occasion.REPLY, ann.conversation, 1))
    assert not annotations.listed(ann.service, ann.scene)
    assert not memory.listed(ann.service, ann.scene)


def test_an_export_carries_memory_to_another_building_once(ann, service):
    entries = annotate_all(ann)
    memory.enable(ann.service, entries[1].id, enabled=False)
    data, twin = memory_files.exported(service, ann.scene), Operator(service, "Ann", Cottage(service, "twin").name)
    assert memory_files.imported(service, "twin", data) == memory_files.Imported(5, 0, 0, 5, 0)
    assert memory_files.imported(service, "twin", data) == memory_files.Imported(0, 5, 0, 0, 0)
    assert twin.aims("Take my mug to the bedroom") == {("red_mug", "bedroom")}
    assert outcomes(twin) == outcomes(ann)
    assert outcomes(twin).count(Outcome.FAILING) == 1
    assert memory_files.imported(service, "flat", data).gone == 3
    assert [row.standing for row in memory.listed(service, "flat")].count(Standing.GONE) == 3


def test_a_bad_file_imports_nothing(ann, bob, service):
    annotate_all(ann)
    data, twin = memory_files.exported(service, ann.scene), Cottage(service, "twin").name
    for bad in (b"", b"[]", b"\xff", data[:-20], data.replace(b'"The bowl is thirsty"', b'"cancel"')):
        with pytest.raises(InputError):
            memory_files.imported(service, twin, bad)
    with pytest.raises(Forbidden):
        memory_files.imported(bob.service, twin, data)
    assert not memory.listed(service, twin)
    assert b"my mug" not in memory_files.exported(bob.service, ann.scene)


def test_the_command_lists_exports_imports_and_checks(ann, service, tmp_path):
    def run(*words):
        command = [sys.executable, "-P", "-m", "app.cli", "memory", *map(str, words)]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    entry, file = annotate_all(ann)[0], tmp_path / "memory.json"
    assert "“my mug” means the red mug. (only for Ann" in run("list", "--scene", "cottage", "--bank", "names").stdout
    assert run("export", file, "--scene", "cottage").returncode == 0
    again = run("export", file, "--scene", "cottage")
    assert (again.returncode, "exists already" in again.stderr) == (2, True)
    assert run("delete", entry.id).returncode == 0
    assert run("check", "--scene", "cottage").returncode == 1
    assert json.loads(run("import", file, "--scene", "cottage", "--json").stdout)["added"] == 1
    check = run("check", "--scene", "cottage")
    assert (check.returncode, check.stdout.splitlines()[-1]) == (0, "5 fixed, 0 still failing, 0 cannot be checked")
