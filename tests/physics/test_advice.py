import base64
import io

from PIL import Image

from backend.messages.rehearsal import Origin, Verdict
from backend.models.language_model import LanguageModel
from backend.physics.advice import VisionAdviser
from backend.physics.rehearsal import rehearse
from backend.physics.search import Options
from tests.physics.cells import atom, plan_for, workcell

ALONE = Options(priors=False, reflection=False, confirm=False)


def advised(number, condition, options=ALONE):
    scene = workcell(number)
    return rehearse(scene, plan_for(scene, condition), (), options, adviser=VisionAdviser(LanguageModel("eyes"), ()))


def test_the_model_sees_before_and_after_and_its_branch_is_simulated(model_server):
    model_server.will_answer({"diagnosis": "The door hits it.", "proposals": [{"change": "move_away", "thing": 1}]})
    rehearsal = advised(1, atom("isOpen", "microwave"))
    text, *pictures = model_server.requests[0]["messages"][1]["content"]
    assert "1. the tennis ball, 7 × 7 × 7 cm" in text["text"]
    before, after = (Image.open(io.BytesIO(base64.b64decode(p["image_url"]["url"].split(",")[1]))) for p in pictures)
    assert before.size == after.size and before.tobytes() != after.tobytes()
    assert (rehearsal.verdict, rehearsal.nodes[rehearsal.last].origin) == (Verdict.REPAIRED, Origin.MODEL)
    assert rehearsal.tokens == 100 and "The door hits it." in rehearsal.notes[0]


def test_physics_and_the_operators_words_overrule_the_model(model_server):
    changes = [("grasp_from_side", 1, 0), ("grasp_from_side", 2, 0), ("use_instead", 1, 3), ("move_away", 99, 0)]
    proposals = [dict(zip(("change", "thing", "other"), change, strict=True)) for change in changes]
    model_server.will_answer({"diagnosis": "All is well.", "proposals": proposals})
    rehearsal = advised(2, atom("isInsideOf", "pen", "low_holder"))
    assert rehearsal.blocks and any(node.origin is Origin.MODEL for node in rehearsal.nodes)
    assert not any("black" in node.label for node in rehearsal.nodes)


def test_a_failing_model_does_not_stop_the_repair(model_server):
    model_server.will_send(429, "{}")
    rehearsal = advised(3, atom("carries", "robot", "holder"), Options(confirm=False))
    assert rehearsal.verdict is Verdict.REPAIRED and "went on without it" in rehearsal.notes[0]
