import math
import random
from contextlib import closing
from pathlib import Path

import pybullet_data
import pytest

from backend.messages.errors import InputError
from backend.physics.arm import Arm
from backend.physics.arm_models import BUNDLED, arm_model, bundled_arms
from backend.physics.engine import Engine
from backend.physics.frames import Frame


@pytest.fixture(params=bundled_arms())
def arm(request):
    with closing(Engine()) as engine:
        arm = Arm(engine, arm_model(request.param))
        arm.stand(Frame.at((1.0, -2.0, 0.7), yaw=2.0))
        yield arm


def test_panda_and_xarm6_are_bundled():
    assert bundled_arms() == ["panda", "xarm6"]


def test_inverse_kinematics_finds_poses_that_forward_kinematics_made(arm):
    chance = random.Random(0)
    for _ in range(30):
        arm.pose(arm.limited([angle + chance.uniform(-0.5, 0.5) for angle in arm.model.home]))
        wanted = arm.hand()
        found = arm.solve(wanted, arm.model.home, iterations=30)
        assert found == arm.limited(found)
        arm.pose(found)
        assert math.dist(arm.hand().position, wanted.position) < 0.001
        assert abs((wanted.inverse() @ arm.hand()).rotation[3]) > math.cos(0.02 / 2)


def test_a_pose_out_of_reach_is_no_solution(arm):
    assert arm.solve(arm.base @ Frame((1.6, 0.0, 0.3)), arm.model.home, iterations=30) is None


def test_an_unknown_arm_lists_the_bundled_ones():
    with pytest.raises(InputError, match="panda or xarm6"):
        arm_model("ur5")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("reach: 0.95", "reach: far", "reach"),
        ("franka_panda/panda.urdf", "mine.urdf", "mine.urdf is missing"),
        ("home: [0, ", "home: [", "6 values for 7 joints"),
        ("link: panda_hand", "link: claw", "has no claw"),
        ("closed: 0", "closed: 0.04", "`open` and `closed`"),
    ],
)
def test_a_faulty_description_says_what_is_wrong(tmp_path, old, new, message):
    file = tmp_path / "arm.yaml"
    file.write_text((BUNDLED / "panda.yaml").read_text().replace(old, new))
    with pytest.raises(InputError, match=message), closing(Engine()) as engine:
        Arm(engine, arm_model(str(file)))


def test_a_description_finds_its_urdf_beside_it(tmp_path):
    (tmp_path / "mine").symlink_to(Path(pybullet_data.getDataPath()) / "franka_panda")
    file = tmp_path / "arm.yaml"
    file.write_text((BUNDLED / "panda.yaml").read_text().replace("franka_panda/", "mine/"))
    assert arm_model(str(file)).urdf == str(tmp_path / "mine" / "panda.urdf")
