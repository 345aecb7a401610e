"""Workcells and moves for the tests."""

from contextlib import closing
from functools import cache

from backend.formats.reading import read_scene
from backend.messages.goal import Atom, Goal, Subgoal
from backend.physics.items import site_of
from backend.physics.moves import Move, Skill
from backend.physics.staging import stage
from backend.planning.planner import solve
from backend.settings import ROOT

HANDS = ("gripper",)
BENCH = """
robot: {{in: workshop, hands: [gripper]}}
rooms:
  - room: workshop
    rect: [-1.5, -1.5, 3, 3]
    things:
      - thing: workbench
        id: workbench
        at: [0.15, 0.08]
        size: [1.2, 1.1, 0.75]
        on_top:
          - {{thing: arm mount, at: [0, -0.35], turn: 180, size: [0.2, 0.2, 0.01], body: {{arm: {arm}}}}}
"""


@cache
def workcell(number):
    (file,) = (ROOT / "scenes" / "workcells").glob(f"workcell-{number}-*.yaml")
    return read_scene(file).scene


def bench(folder, *things, arm="panda"):
    """A workcell with these lines of YAML on its bench."""
    file = folder / "bench.yaml"
    file.write_text(BENCH.format(arm=arm) + "".join(f"          - {thing}\n" for thing in things))
    return read_scene(file).scene


def twin_of(scene, **options):
    return closing(stage(site_of(scene, scene.things), **options))


def pick(thing, grasp=None):
    return Move(Skill.PICK_UP, thing, hands=HANDS, grasp=grasp)


def put_on(thing, target):
    return Move(Skill.PUT_ON, thing, target, HANDS)


def put_into(thing, target):
    return Move(Skill.PUT_INTO, thing, target, HANDS)


def atom(predicate, *args):
    return Atom(predicate, args)


def plan_for(scene, *conditions, constraints=(), ordered=False):
    subgoals = (Subgoal(c, f"goal {i}", after=(i - 1,) if ordered and i else ()) for i, c in enumerate(conditions))
    return solve(scene, Goal(tuple(subgoals), constraints))
