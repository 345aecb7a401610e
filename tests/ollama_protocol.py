"""The protocol and the guards against a real server: `make test-ollama`. The model is too small to show accuracy."""

import pytest
from msgspec import Struct

from backend.agents.advisor import Advisor
from backend.models.language_model import LanguageModel, ModelError
from backend.world.processes import processes
from tests.agents.talk import Talk
from tests.ollama_server import MODEL, ollama

PATIENCE_SECONDS = 600
FRENCH = "Mets la tasse rouge sur le bureau"

pytestmark = pytest.mark.timeout(2 * PATIENCE_SECONDS)


class Story(Struct):
    title: str
    text: str


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with ollama(tmp_path_factory.mktemp("ollama")) as served:
        yield served


@pytest.fixture
def model(url, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    return LanguageModel(MODEL, PATIENCE_SECONDS)


def test_the_connection_test_passes_without_a_key(model):
    assert 30 < model.check() < 100  # an estimate from the characters would be under 20


def test_the_schema_is_enforced_though_the_prompt_never_mentions_it(model):
    class Capital(Struct):
        city: str

    assert model.ask("Be brief.", "What is the capital of France?", Capital, most_tokens=50).value.city


def test_the_limit_on_tokens_is_obeyed(model):
    with pytest.raises(ModelError, match="cut off") as raised:
        model.ask("You tell stories.", "Tell a long one.", Story, most_tokens=3)
    assert 3 < raised.value.tokens < 40


def test_a_model_that_is_not_there_is_named_as_the_cause(model):
    with pytest.raises(ModelError, match="no such model"):
        LanguageModel("absent").check()


def test_the_other_agents_get_answers_in_their_forms(model):
    advisor = Advisor(model, print)
    assert len(advisor.kinds_like("something to write with")) <= 5
    assert advisor.process_for("irradiate", "Irradiate the soup") in ("", *(each.name for each in processes()))
    advisor.best_way_out("Every route is barred.", ["Go through the kitchen", "Go through the nursery"])
    assert advisor.failures == []
    assert advisor.tokens > 300


@pytest.mark.parametrize(
    ("message", "changes"),
    [
        ("Put the red mug on the desk", {"red_mug": "desk"}),
        ("Turn on the television. Do not open the cabinet.", {"tv": "on"}),
        (FRENCH, {"red_mug": "desk"}),
    ],
)
def test_a_reading_gives_the_right_plan_or_none(model, message, changes):
    talk = Talk(model=model, model_first=True).say(message)
    print(*talk.events, talk.reply.kind, talk.reply.text, talk.reply.tokens, sep="\n")
    assert talk.reply.interpreter == MODEL
    assert talk.reply.tokens > 400
    assert talk.reply.plan is None or talk.changes == changes


def test_the_conversation_outlives_a_time_out(model):
    talk = Talk(model=LanguageModel(MODEL, seconds=0.05)).say("Put the mug in the sink", FRENCH)
    assert (talk.reply.kind, "did not answer within" in talk.reply.text) == ("error", True)
    assert talk.say("the blue one").changes == {"blue_mug": "sink"}
