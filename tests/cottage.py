"""A small building with two ways to its kitchen, and plans for it that need no interpreter."""

from pathlib import Path

from msgspec.structs import replace

from backend.formats.reading import read_scene
from backend.messages.goal import And, Atom, Constraint, Goal, Not, Subgoal, Wait
from backend.messages.robot import Report, Result, StepOrder
from backend.service import approval, conversations, goals, link, robots, scenes
from backend.storage.schema import new_id
from backend.world.facts import difference

FILE = Path(__file__).with_name("cottage.yaml")
SIMULATED = "Simulated robot"


def put(thing, support):
    return Subgoal(Atom("isOntopOf", (thing, support)), f"Put the {thing} on the {support}")


def stay_out(place):
    return Constraint(Not(Atom("robotIsInSpace", ("robot", place))), f"Stay out of the {place}")


def cook(seconds=None):
    inside = (Atom("isInsideOf", ("chicken", "oven")), Not(Atom("isOpen", ("oven",))), Atom("isSwitchedOn", ("oven",)))
    cooked = Subgoal(And(inside), "Cook the chicken", lasting=False, wait=Wait("cook", seconds))
    return Goal((cooked, replace(put("chicken", "counter"), after=(0,))))


FETCH = Goal((put("white_mug", "table"),))


class Cottage:
    def __init__(self, service, name="cottage"):
        self.service, self.name = service, name
        scenes.store(service, name, read_scene(FILE).scene)

    @property
    def opened(self):
        return scenes.open_scene(self.service, self.name)

    @property
    def scene(self):
        return self.opened.scene

    @property
    def robot(self):
        return robots.robots_of(self.service, self.name)[0]

    def edit(self, thing, **fields):
        opened = self.opened
        after = opened.scene.updated(things=[replace(opened.scene.things[thing], **fields)])
        return scenes.commit(self.service, opened, difference(opened.scene, after), f"Changed the {thing}")

    def offer(self, goal=FETCH, said="Fetch it"):
        """A pending plan in a new conversation."""
        opened, conversation = self.opened, conversations.start(self.service, self.name)
        reply = goals.reply_of(opened.scene, goals.planned(self.service, opened, goal), "")
        assert reply.plan, reply.text
        with self.service.database.write() as connection:
            turn = conversations.begin_turn(connection, conversation.id, self.service.actor.name, said)
            turn = conversations.complete_turn(
                connection, replace(turn, reply=reply, revision=opened.revision), said, None
            )
        return conversations.plan(self.service, turn.plan_id)

    def approve(self, plan=None, robot=None):
        plan = plan or self.offer()
        return approval.approve(self.service, plan.id, plan.plan.digest, robot or self.robot.name)

    def take(self, request=None):
        return link.take(self.service, self.robot, request or new_id())

    def report(self, order, result=Result.DONE, *observed, **fields):
        return link.report(
            self.service, self.robot, order.run, order.number, Report(result, observed=observed, **fields)
        )

    def work(self, until=None):
        """Be the robot: do steps until none is given, or take one whose action starts with `until` and return it."""
        while isinstance(order := self.take(), StepOrder):
            if until and order.step.action.startswith(until):
                return order
            self.report(order)
        assert until is None, f"No step was “{until}”: {order}"
        return None
