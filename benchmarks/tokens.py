"""Tokens a task when a language model reads every request, counted on what reaches its server.

The server is on loopback and answers as a faultless model would, so this measures cost and not accuracy.
"""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from random import Random
from statistics import mean
from threading import Thread
from typing import Any, NamedTuple

from huggingface_hub import hf_hub_download
from msgspec import json
from msgspec.structs import asdict, replace
from tokenizers import Tokenizer

from backend.agents.context import Context
from backend.agents.orchestrator import respond
from backend.agents.shared import SharedMemory
from backend.language.by_model import Clause
from backend.messages.reply import Kind, Reply
from backend.messages.scene import Affordance, Scene
from backend.models.language_model import LanguageModel
from backend.world.facts import facts_of
from backend.world.generator import generate
from backend.world.model import World
from backend.world.naming import Names
from benchmarks import report

SIZES = (80, 1_200, 12_000)
TASKS = 10  # of each kind
TOKENIZER = "HuggingFaceTB/SmolLM2-360M-Instruct"
MOST_TURNS = 4
ANSWER = Clause("the first one", "answer", "the first one")
ADVICE = {"kinds": ["pen", "pencil"], "process": "", "best": 0}  # for the other agents, by the field that they ask for


class Recorder(HTTPServer):
    """Counts each request in full, with its schema and the marks of a chat template, and the answer to it."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self._tokenizer = Tokenizer.from_file(hf_hub_download(TOKENIZER, "tokenizer.json"))
        self.reading: list[Clause] = []
        self.calls: list[int] = []

    def answer(self, request: dict[str, Any]) -> str:
        schema = request["response_format"]["json_schema"]["schema"]
        advice = {field: ADVICE[field] for field in schema["properties"] if field in ADVICE}
        reading = {"english": True, "clauses": [asdict(clause) for clause in self.reading]}  # with every field
        content = json.format(json.encode(advice or reading), indent=0).decode()
        turns = [*request["messages"], {"role": "assistant", "content": content}]
        chat = "".join(f"<|im_start|>{turn['role']}\n{turn['content']}<|im_end|>\n" for turn in turns)
        self.calls.append(len(self._tokenizer.encode(chat + json.encode(request["response_format"]).decode())))
        return content


class _Handler(BaseHTTPRequestHandler):
    server: Recorder

    def do_POST(self) -> None:
        content = self.server.answer(json.decode(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.encode({"choices": [{"message": {"content": content}}]}))

    def log_message(self, *_: object) -> None:
        pass


class Cost(NamedTuple):
    tokens: int
    calls: int
    is_planned: bool


def main() -> None:
    seed = report.parser(__doc__).parse_args().seed
    with _recording() as recorder:
        costs = {size: _costs(generate(seed, objects=size), recorder, Random(seed)) for size in SIZES}
    pooled = [[cost for kind in costs[size].values() for cost in kind] for size in SIZES]
    means = [mean(float(cost.tokens) for cost in each) for each in pooled]
    report.table(
        ["Tokens a task", *(f"{size:,} objects" for size in SIZES)],
        [
            *([kind, *(mean(float(cost.tokens) for cost in costs[size][kind]) for size in SIZES)] for kind in KINDS),
            ["mean", *means],
            ["most", *(float(max(cost.tokens for cost in each)) for each in pooled)],
            ["calls a task", *(mean(float(cost.calls) for cost in each) for each in pooled)],
            ["ended in a plan", *(f"{sum(cost.is_planned for cost in each)}/{len(each)}" for each in pooled)],
        ],
    )
    by_size = {f"tokens_{size}": tokens for size, tokens in zip(SIZES, means, strict=True)}
    report.figures({"tokens": max(means), "growth": max(means) / min(means), **by_size})


@contextmanager
def _recording() -> Iterator[Recorder]:
    with Recorder() as recorder:
        os.environ.update(OPENAI_BASE_URL=f"http://127.0.0.1:{recorder.server_port}/v1", OPENAI_API_KEY="unused")
        Thread(target=recorder.serve_forever, daemon=True).start()
        yield recorder
        recorder.shutdown()


def _costs(scene: Scene, recorder: Recorder, random: Random) -> dict[str, list[Cost]]:
    world, writer = World(facts_of(scene)), _Writer(scene, random)
    return {kind: [_cost(write(writer), world, recorder) for _ in range(TASKS)] for kind, write in KINDS.items()}


def _cost(clauses: list[Clause], world: World, recorder: Recorder) -> Cost:
    """A question is answered in words, not by its button, so whatever reading the answer costs is counted."""
    recorder.calls.clear()
    reply, memory = _say(clauses, SharedMemory(), world, recorder)
    for _ in range(MOST_TURNS - 1):
        if reply.choices and reply.kind is not Kind.PLAN:
            reply, memory = _say([ANSWER], memory, world, recorder)
    return Cost(sum(recorder.calls), len(recorder.calls), reply.kind is Kind.PLAN)


def _say(clauses: list[Clause], memory: SharedMemory, world: World, recorder: Recorder) -> tuple[Reply, SharedMemory]:
    recorder.reading, message = clauses, ". ".join(clause.quote for clause in clauses)
    reply, memory = respond(message, memory, Context(world, model=LanguageModel("recorder"), model_first=True))
    if reply.kind is Kind.ERROR or "did not understand" in reply.text:
        raise SystemExit(f"A faultless reading was turned down: {message}\n{reply.text}")
    return reply, memory


class _Writer:
    """Instructions about one building, each as the clauses that it should be read as."""

    def __init__(self, scene: Scene, random: Random) -> None:
        self._scene, self._names, self._random = scene, Names(scene), random
        self._loads = [thing for thing in scene.things.values() if Affordance.UNIMANUAL in thing.affordances]

    def one_step(self) -> list[Clause]:
        load = self._random.choice(self._loads)
        article = "an" if load.category[0] in "aeiou" else "a"
        return [self._bring(f"{article} {load.category} from {self._name(self._scene.place_of(load.id))}")]

    def three_steps(self) -> list[Clause]:
        steps = [self.one_step()[0] for _ in range(3)]
        later = [replace(step, quote=f"Then {step.quote}", stage=stage) for stage, step in enumerate(steps[1:], 1)]
        return [steps[0], *later, Clause("Keep your left hand free", "free_left_hand")]

    def ambiguous(self) -> list[Clause]:
        common = [load.category for load in self._loads if len(self._scene.by_category[load.category]) > 1]
        return [self._bring(f"the {self._random.choice(common)}")]

    def unknown_thing(self) -> list[Clause]:
        return [self._bring("a quill")]

    def barred_route(self) -> list[Clause]:
        (step,) = self.one_step()
        return [step, Clause(f"Stay out of {step.place}", "avoid", step.place)]

    def _bring(self, thing: str) -> Clause:
        room = self._name(self._random.choice([id for id in self._scene.spaces if id != self._scene.robot.place]))
        return Clause(f"Bring {thing} to {room}", "move", thing, "to", room)

    def _name(self, room: str) -> str:
        return re.sub(r"\((Floor \w+)\)", r"on \1", self._names.of(room))


KINDS: dict[str, Callable[[_Writer], list[Clause]]] = {
    "one step": _Writer.one_step,
    "three steps and a restriction": _Writer.three_steps,
    "ambiguous": _Writer.ambiguous,
    "unknown thing": _Writer.unknown_thing,
    "barred route": _Writer.barred_route,
}

if __name__ == "__main__":
    main()
