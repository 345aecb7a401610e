import json
import logging

import pytest

from backend.models.language_model import LanguageModel, ModelError
from backend.service import chat, conversations
from tests.model_server import KEY

PONG = {"choices": [{"message": {"content": '{"ok": true}'}}]}


def test_the_limit_is_sent_as_local_servers_read_it(model_server):
    model_server.will_answer({"ok": True})
    assert LanguageModel("local").check() == 100
    (sent,) = model_server.requests
    assert (sent["max_tokens"], sent["temperature"], "max_completion_tokens" in sent) == (200, 0, False)


@pytest.mark.parametrize("parameter", ["max_tokens", "temperature"])
def test_a_model_that_rejects_those_parameters_is_asked_without_them(model_server, parameter):
    model_server.will_send(400, json.dumps({"error": {"message": f"Unsupported parameter: '{parameter}'"}}))
    model_server.will_answer({"ok": True})
    LanguageModel("reasoner").check()
    assert model_server.requests[1].keys() == {"model", "messages", "response_format", "max_completion_tokens"}


def test_another_rejection_is_not_tried_again(model_server):
    model_server.will_send(400, '{"error": {"message": "No schemas here"}}')
    with pytest.raises(ModelError, match="rejected the request"):
        LanguageModel("plain").check()
    assert len(model_server.requests) == 1


@pytest.mark.parametrize("usage", [{}, {"usage": None}, {"usage": {}}])
def test_tokens_are_estimated_where_the_server_counts_none(model_server, usage):
    model_server.will_send(200, json.dumps(PONG | usage))
    assert 10 < LanguageModel("terse").check() < 30


@pytest.mark.parametrize(
    "body", ["[]", "null", '{"error": "no"}', '{"choices": ["yes"]}', '{"choices": [{"message": 1}]}']
)
def test_json_of_another_shape_is_a_clear_error(model_server, body):
    model_server.will_send(200, body)
    with pytest.raises(ModelError, match="not a chat completion"):
        LanguageModel("odd").check()


@pytest.fixture
def configured(model_server, monkeypatch):
    monkeypatch.setenv("FORETHOUGHT_MODEL", "scripted")


def test_the_key_is_neither_stored_nor_logged(configured, model_server, service, home, caplog):
    caplog.set_level(logging.DEBUG)
    model_server.will_send(401, json.dumps({"error": {"message": f"Incorrect key: {KEY}"}}))
    turn = chat.say(service, conversations.start(service, "flat").id, "Mets la tasse rouge sur le bureau")
    assert "refused the key" in turn.reply.text
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"refused the key" in stored
    assert KEY.encode() not in stored
    assert KEY not in caplog.text
