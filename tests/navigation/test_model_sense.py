import dataclasses
import json
from itertools import combinations

import pytest
from msgspec.structs import replace

from backend.messages.belief import Setting
from backend.models.language_model import LanguageModel
from backend.navigation.model_sense import ModelSense
from backend.navigation.sense import EmbeddedSense
from backend.service import searches

PLACES = [Setting(room, ()) for room in ("bathroom", "garage", "kitchen", "office", "bedroom", "hallway")]
PAIRS = list(combinations(PLACES, 2))


def sent(server, index):
    return json.loads(server.requests[index]["messages"][1]["content"])


def test_pairs_go_in_one_call_in_random_order_and_are_not_asked_twice(model_server):
    sense = ModelSense(LanguageModel("any"))
    model_server.will_answer({"choices": ["A"] * len(PAIRS)})
    wins = sense.prefer("keys", [*PAIRS, *PAIRS, (PLACES[0], PLACES[0])])
    firsts = [pair["A"]["room"] for pair in sent(model_server, 0)["pairs"]]
    assert wins == [float(a.room == first) for (a, _), first in zip(PAIRS, firsts, strict=True)] * 2 + [0.5]
    assert 3 < sum(wins[: len(PAIRS)]) < 12  # a model that always says "A" favours neither side
    assert sense.prefer("keys", [(b, a) for a, b in PAIRS]) == [1 - win for win in wins[: len(PAIRS)]]
    assert len(model_server.requests) == 1


def test_only_new_places_are_rated(model_server):
    sense, odd, usual = ModelSense(LanguageModel("any")), Setting("lounge", ("toilet",)), Setting("lounge", ("sofa",))
    model_server.will_answer({"ratings": [1]})
    model_server.will_answer({"ratings": [9]})
    assert sense.plausibility([odd, odd]) == [0.1, 0.1]
    assert sense.plausibility([usual, odd]) == [0.9, 0.1]
    assert sent(model_server, 1) == {"places": [{"room": "lounge", "things": ["sofa"]}]}


@pytest.mark.parametrize("answer", [{"choices": ["A"]}, {"choices": ["C"] * len(PAIRS)}, "Certainly!"])
def test_after_an_unusable_answer_the_priors_take_over_and_say_so(model_server, answer):
    sense = ModelSense(LanguageModel("any"))
    model_server.will_answer(answer)
    for target in ("toothbrush", "hammer"):
        assert sense.prefer(target, PAIRS) == pytest.approx(EmbeddedSense().prefer(target, PAIRS))
    assert len(model_server.requests) == 1
    assert sense.source.startswith("the taxonomy's priors. The language model")


def test_a_model_is_used_only_if_it_is_named(service, model_server):
    assert isinstance(searches.common_sense(service), EmbeddedSense)
    named = dataclasses.replace(service, settings=replace(service.settings, model="any"))
    assert isinstance(searches.common_sense(named), ModelSense)
