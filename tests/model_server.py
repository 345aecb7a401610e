"""A scripted Chat Completions server on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

KEY = "sk-not-a-real-key-12345"


class ModelServer(ThreadingHTTPServer):
    """Answers each request with the next thing in `script`, and keeps what it was sent in `requests`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.requests, self.released = [], [], threading.Event()

    def will_answer(self, content, finish_reason="stop", refusal=None):
        text = content if content is None or isinstance(content, str) else json.dumps(content)
        message = {"role": "assistant", "content": text, "refusal": refusal}
        choices = [{"index": 0, "message": message, "finish_reason": finish_reason}]
        usage = {"prompt_tokens": 90, "completion_tokens": 10, "total_tokens": 100}
        self.will_send(200, json.dumps({"id": "1", "object": "chat.completion", "choices": choices, "usage": usage}))

    def will_send(self, status, body):
        self.script.append((status, body))

    def will_hang(self):
        self.script.append((None, ""))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        status, body = self.server.script.pop(0) if self.server.script else (500, "{}")
        if status is None:
            self.server.released.wait(30)
            return
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body.encode())))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def model_server(monkeypatch):
    server = ModelServer()
    threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    yield server
    server.released.set()
    server.shutdown()
    server.server_close()
