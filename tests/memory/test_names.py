import pytest
from msgspec.structs import replace

from backend.formats import edits
from backend.messages.errors import Forbidden, InputError
from backend.messages.goal import Goal
from backend.messages.memory import Home, Name, Standing, Word
from backend.messages.reply import Kind
from backend.messages.scene import Placement
from backend.service import memory, rules, scenes
from backend.world.facts import difference
from tests.cottage import cook, put
from tests.memory.conftest import Operator, aims

MY_MUG = Name("my mug", ("red_mug",))


def standing(operator, entry):
    return next(row.standing for row in memory.listed(operator.service, operator.scene) if row.entry.id == entry.id)


def test_an_answer_is_offered_kept_and_then_spares_the_question(ann):
    assert ann.ask("Put my mug on the table").kind is Kind.QUESTION
    assert ann.say("the red one").lessons == (MY_MUG,)
    entry = ann.teach(MY_MUG)
    reply = ann.ask("Take my mug to the bedroom")
    assert aims(reply) == {("red_mug", "bedroom")}
    assert f"From memory {entry.id}: “my mug” means the red mug." in reply.text
    assert [each.entry for each in reply.recalled] == [entry.id]
    assert memory.get(ann.service, entry.id).helped == 1
    assert "red mug" in ann.ask("Where is my mug?").text


def test_a_personal_name_is_nothing_to_another_operator(ann, bob):
    before = bob.ask("Put my mug on the table")
    entry = ann.teach(MY_MUG)
    assert bob.ask("Put my mug on the table") == before
    assert not memory.listed(bob.service, bob.scene)
    with pytest.raises(Forbidden):
        memory.delete(bob.service, entry.id)
    bob.teach(Name("my mug", ("white_mug",)))
    assert bob.aims("Put my mug on the table") == {("white_mug", "table")}
    assert ann.aims("Put my mug on the table") == {("red_mug", "table")}


def test_a_personal_name_goes_before_the_buildings(ann, bob):
    ann.teach(Name("the good mug", ("red_mug",)))
    bob.teach(Name("good mug", ("white_mug",)), personal=True)
    assert ann.aims("Put the good mug on the table") == {("red_mug", "table")}
    assert bob.aims("Put the GOOD mug on the table") == {("white_mug", "table")}


@pytest.mark.parametrize("name", ["the den", "Mission Control", "the room of requirement", "Grandad's old hideaway"])
def test_any_words_may_name_a_room(ann, name):
    ann.teach(Name(name, ("pantry",)))
    assert ann.aims(f"Take the red mug to {name}") == {("red_mug", "pantry")}


def test_the_instruction_goes_before_a_name(ann, cottage):
    ann.teach(Name("the mug", ("red_mug",)))
    assert ann.aims("Put the mug on the table") == {("red_mug", "table")}
    assert ann.aims("Put the white mug on the table") == {("white_mug", "table")}
    assert ann.aims("Put all the mugs on the table") == {("red_mug", "table"), ("white_mug", "table")}
    assert ("red_mug", "sofa") not in ann.aims("Pick up the white mug, then put the mug on the sofa")
    cottage.edit("white_mug", parent="desk")
    assert ann.aims("Take the mug from the desk to the pantry") == {("white_mug", "pantry")}


def test_a_name_does_not_displace_what_is_really_called_so(ann, cottage):
    entry = ann.teach(Name("the vase", ("red_mug",)))
    assert ann.aims("Put the vase on the table") == {("red_mug", "table")}
    cottage.edit("bowl", category="vase")
    reply = ann.ask("Put the vase on the table")
    assert aims(reply) == {("bowl", "table")}
    assert [(each.entry, each.applied) for each in reply.recalled] == [(entry.id, False)]


def test_a_standing_rule_goes_before_a_name(ann):
    ann.teach(Name("my room", ("bedroom",)))
    rules.never_enter(ann.service, ann.scene, "bedroom")
    assert ann.aims("Take the red mug to my room") is Kind.INFEASIBLE


def test_the_plan_that_ends_a_dialogue_still_gives_its_reason_and_counts_once(ann):
    entry = ann.teach(Name("my room", ("bedroom",)))
    assert ann.ask("Take the mug to my room").kind is Kind.QUESTION
    reply = ann.say("the white one")
    assert aims(reply) == {("white_mug", "bedroom")}
    assert [each.entry for each in reply.recalled] == [entry.id]
    assert memory.get(ann.service, entry.id).helped == 1
    assert not ann.say("Open the fridge").recalled


def test_a_local_word_stands_for_its_category_in_any_number(ann):
    ann.teach(Word("slurper", "mug"))
    assert ann.aims("Put the red slurper on the table") == {("red_mug", "table")}
    assert ann.aims("Put both slurpers on the sofa") == {("red_mug", "sofa"), ("white_mug", "sofa")}


def test_contradicting_entries_are_not_used_until_one_is_chosen(ann):
    first, second = ann.teach(MY_MUG), ann.teach(Name("My mug", ("white_mug",)))
    reply = ann.ask("Put my mug on the table")
    assert reply.kind is Kind.QUESTION
    assert "contradicts" in reply.text
    assert memory.contradictions(ann.service, ann.scene) == [[first, second]]
    memory.prefer(ann.service, second.id)
    assert standing(ann, first) is Standing.DISABLED
    assert ann.aims("Put my mug on the table") == {("white_mug", "table")}


def test_an_entry_whose_object_is_gone_is_flagged_and_not_applied(ann, cottage):
    entry, opened = ann.teach(Name("the heirloom", ("bowl",))), cottage.opened
    scenes.commit(ann.service, opened, difference(opened.scene, edits.remove_thing(opened.scene, "bowl")), "Broke")
    reply = ann.ask("Put the heirloom on the table")
    assert reply.plan is None
    assert "no longer in the building" in reply.text
    assert standing(ann, entry) is Standing.GONE
    scenes.undo(ann.service, cottage.opened)
    assert standing(ann, entry) is Standing.ACTIVE
    cottage.edit("bowl", category="hammer")  # another thing under the same id
    assert standing(ann, entry) is Standing.GONE


def test_entries_are_edited_disabled_and_deleted(ann):
    entry = ann.teach(MY_MUG)
    assert ann.teach(MY_MUG).id == entry.id
    memory.edit(ann.service, entry.id, Name("my cuppa", ("white_mug",)))
    assert ann.aims("Put my cuppa on the table") == {("white_mug", "table")}
    assert [row.entry.id for row in memory.listed(ann.service, ann.scene, "CUPPA ann")] == [entry.id]
    memory.enable(ann.service, entry.id, enabled=False)
    assert not ann.ask("Put my cuppa on the table").recalled
    memory.delete(ann.service, entry.id)
    assert not memory.listed(ann.service, ann.scene)


@pytest.mark.parametrize(
    ("lesson", "why"),
    [
        (Name("it", ("bowl",)), "cannot be a name"),
        (Name("?!", ("bowl",)), "cannot be a name"),
        (Name("x" * 501, ("bowl",)), "cannot be used"),
        (Name("the thing", ("nothing",)), "no object, room or door"),
        (Name("the bowl", ("pantry",)), "never overrides"),
        (Word("mug", "bowl"), "never overrides"),
        (Word("slurper", "zzyzx"), "no kind of thing"),
        (Home("oven", "hall"), "cannot be moved"),
        (Home("bowl", "chicken", Placement.INSIDE), "cannot hold"),
    ],
)
def test_a_senseless_lesson_is_refused(ann, lesson, why):
    with pytest.raises(InputError, match=why):
        ann.teach(lesson)
    assert not memory.listed(ann.service, ann.scene)


def test_where_a_thing_belongs_is_learnt_from_an_answer(ann):
    assert ann.ask("Put the bowl away").kind is Kind.QUESTION
    (home,) = ann.say("on the table").lessons
    assert home == Home("bowl", "table", Placement.ON_TOP)
    ann.teach(home)
    assert ann.aims("Put away the bowl") == {("bowl", "table")}
    assert not ann.turn.reply.lessons


def test_tidying_moves_only_what_is_out_of_place(ann):
    ann.teach(Home("mug", "table", Placement.ON_TOP, every=True))
    ann.teach(Home("red_mug", "desk", Placement.ON_TOP))
    ann.teach(Home("bowl", "counter", Placement.ON_TOP))
    strays = {("white_mug", "table"), ("red_mug", "desk")}
    assert ann.aims("Tidy up") == ann.aims("Tidy up the kitchen") == strays
    assert len(ann.turn.reply.recalled) == 2
    assert ann.aims("Tidy the kitchen except the red mug") == {("white_mug", "table")}
    assert ann.aims("Tidy up the bedroom") == set()


def test_back_is_where_it_was_before_the_last_run(ann, cottage):
    goal = cook(0)
    cottage.approve(cottage.offer(Goal((replace(put("chicken", "table"), lasting=False), goal.subgoals[1]))))
    cottage.work()
    assert cottage.scene.things["chicken"].parent == "counter"
    ann.teach(Home("chicken", "pantry"))
    assert ("chicken", "fridge") in ann.aims("Put the chicken back")
    assert "From the history" in ann.turn.reply.text
    assert ann.aims("Put the chicken away") == {("chicken", "pantry")}


def test_another_building_is_not_affected(ann, service):
    before = Operator(service, "Ann", "flat").ask("Put my mug on the sofa")
    ann.teach(MY_MUG)
    assert Operator(service, "Ann", "flat").ask("Put my mug on the sofa") == before


def test_an_unknown_word_is_learnt_from_what_was_meant_but_a_substitute_is_not(ann):
    ann.ask("Put the doohickey on the table")
    assert ann.say("the bowl").lessons == (Word("doohickey", "bowl"),)
    ann.ask("Put the hammer on the table")
    assert not ann.say("the bowl").lessons


def test_tidying_waits_until_it_is_known_which_room(service):
    ann, scene = Operator(service, "Ann"), scenes.open_scene(service, "house").scene
    ann.teach(Home("mug", "pantry_cabinet_1", Placement.INSIDE, every=True))
    reply = ann.ask("Tidy the kitchen")
    for _ in range(3):
        if reply.plan:
            break
        reply = ann.say(next(c.say for c in reply.choices if "garden" not in c.say))
    mugs = {id for id in scene.by_category["mug"] if scene.place_of(id) == "kitchen"}
    assert {thing for thing, _ in aims(reply)} & set(scene.by_category["mug"]) == mugs


def test_a_personal_name_is_not_applied_to_someone_who_says_that_they_are_another(ann):
    ann.teach(MY_MUG)
    assert ann.aims("This is Casey. Put my mug on the table") is Kind.QUESTION
    assert not ann.say("the white one").lessons
    assert ann.say("Put my mug on the sofa").recalled == ()
    assert ann.aims("This is Ann. Put my mug on the table") == {("red_mug", "table")}
