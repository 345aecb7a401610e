import itertools

import pytest

from backend.messages.errors import InputError
from backend.physics.moves import Move, Skill
from backend.physics.skills import perform
from tests.physics.cells import bench, pick, put_on, twin_of

FACES = ((1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4))
INERTIAL = '<inertial><origin xyz="{}"/><mass value="0.3"/><inertia ixx=".001" iyy=".001" izz=".001" ixy="0" ixz="0" iyz="0"/></inertial>'  # noqa: E501
LOCKER = f"""<robot name="locker">
<link name="case">{INERTIAL.format("0 0.05 0.1")}
  <collision><origin xyz="0 0.01 0.1"/><geometry><box size="0.3 0.18 0.2"/></geometry></collision></link>
<link name="door">{INERTIAL.format("-0.15 0 0")}
  <collision><origin xyz="-0.15 0 0"/><geometry><box size="0.3 0.01 0.18"/></geometry></collision></link>
<link name="handle">{INERTIAL.format("0 0 0")}
  <collision><geometry><cylinder radius="0.008" length="0.05"/></geometry></collision></link>
<joint name="hinge" type="revolute"><parent link="case"/><child link="door"/><origin xyz="0.15 -0.095 0.11"/>
  <axis xyz="0 0 1"/><limit lower="0" upper="1.3" effort="5" velocity="1"/></joint>
<joint name="screw" type="fixed"><parent link="door"/><child link="handle"/><origin xyz="-0.28 -0.05 0.05"/></joint>
</robot>"""
LOCKER_THING = "{thing: cabinet, id: locker, at: [0.05, 0.38], size: [0.3, 0.2, 0.2], body: {model: locker.urdf}}"


def test_an_obj_mesh_is_scaled_to_its_box_and_can_be_moved(tmp_path):
    corners = itertools.product((100, 110), (0, 30), (-5, 5))
    lines = [f"v {x} {y} {z}" for x, y, z in corners] + [f"f {a} {b} {c}\nf {a} {c} {d}" for a, b, c, d in FACES]
    (tmp_path / "part.obj").write_text("\n".join(lines))
    part = "{thing: toy, id: part, at: [0, 0.15], size: [0.04, 0.06, 0.05], body: {model: part.obj}}"
    with twin_of(bench(tmp_path, part)) as twin:
        low, high = twin.engine.getAABB(twin.bodies["part"])
        assert [(a + b) / 2 for a, b in zip(low, high, strict=True)] == pytest.approx((0, 0.15, 0.775), abs=0.003)
        assert [b - a for a, b in zip(low, high, strict=True)] == pytest.approx((0.04, 0.06, 0.05), abs=0.01)
        assert perform(twin, pick("part")).failure is None
        assert perform(twin, put_on("part", "workbench")).failure is None


def test_a_urdf_door_opens_by_its_own_hinge(tmp_path):
    (tmp_path / "locker.urdf").write_text(LOCKER)
    with twin_of(bench(tmp_path, LOCKER_THING)) as twin:
        assert twin.form("locker").size == pytest.approx((0.3, 0.2, 0.2), abs=0.002)
        attempt = perform(twin, Move(Skill.OPEN, "locker"))
        assert (attempt.failure, attempt.skipped) == (None, "")
        assert twin.engine.getJointState(twin.bodies["locker"], 0)[0] == pytest.approx(1.3, abs=0.05)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "is missing"),
        ("not XML", "finds no solid"),
        (LOCKER.replace('"handle"', '"knob"'), "named “handle”"),
        (LOCKER.replace('upper="1.3"', 'upper="0"'), "cannot move"),
    ],
)
def test_a_model_that_cannot_be_used_says_why(tmp_path, text, message):
    if text:
        (tmp_path / "locker.urdf").write_text(text)
    with pytest.raises(InputError, match=message):
        twin_of(bench(tmp_path, LOCKER_THING))


@pytest.mark.parametrize(
    "corners",
    [
        ((0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)),
        ((0, 0, 0), (1, 0, 0), (2, 0, 0), (3, 0, 0)),
        ((0, 0, 0),) * 4,
    ],
)
def test_a_mesh_without_volume_is_refused(tmp_path, corners):
    (tmp_path / "part.obj").write_text("".join(f"v {x} {y} {z}\n" for x, y, z in corners) + "f 1 2 3\nf 2 4 3\n")
    with pytest.raises(InputError, match="finds no solid"):
        twin_of(bench(tmp_path, "{thing: toy, at: [0, 0.15], size: [0.04, 0.06, 0.05], body: {model: part.obj}}"))
