"""A language model behind the Chat Completions API, asked for one small JSON object at a time.

The SDK finds the server and the key in OPENAI_BASE_URL and OPENAI_API_KEY. Neither is kept or repeated here.
"""

import base64
import os
from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from msgspec import DecodeError, Struct, json

if TYPE_CHECKING:
    from openai import OpenAI

T = TypeVar("T", bound=Struct)
_CHARACTERS_A_TOKEN = 4  # for servers that report no usage
_REASONING_TOKENS = 4000  # a reasoning model's thoughts count against its limit
_STATUSES = {
    400: "rejected the request (400). The model must take a JSON schema, and images if FORETHOUGHT_MODEL_SEES is set",
    401: "refused the key. Check OPENAI_API_KEY",
    403: "does not let this key use that model",
    404: "has no such model or address. Check FORETHOUGHT_MODEL and OPENAI_BASE_URL",
    429: "is busy, or the quota is used up (429). Try again in a moment",
}


class ModelError(Exception):
    """No usable answer came. The message is for the operator; `tokens` were spent all the same."""

    def __init__(self, message: str, tokens: int = 0) -> None:
        super().__init__(message)
        self.tokens = tokens


class Answered(NamedTuple, Generic[T]):
    value: T
    tokens: int


class _Pong(Struct):
    ok: bool


class _Message(Struct):
    content: str | None = None
    refusal: str | None = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(Struct):
    total_tokens: int | None = None


class _Completion(Struct):
    """What is used of the server's reply. The SDK's own types are not validated."""

    choices: list[_Choice]
    usage: _Usage | None = None


class LanguageModel:
    def __init__(self, name: str, seconds: float = 60.0) -> None:
        self.name, self._seconds = name, seconds

    def ask(
        self, system: str, text: str, answer: type[T], images: Sequence[bytes] = (), most_tokens: int = 900
    ) -> Answered[T]:
        """`text` and the PNG `images` are data. The prompt must describe the answer: some servers hide the schema."""
        completion = self._complete(_request(system, text, images, answer), most_tokens)
        choice = completion.choices[0] if completion.choices else _Choice(_Message())
        content = choice.message.content or ""
        reported = completion.usage.total_tokens if completion.usage else None
        tokens = reported or len(system + text + content) // _CHARACTERS_A_TOKEN
        if choice.finish_reason == "content_filter" or choice.message.refusal:
            raise ModelError("The language model declined to answer.", tokens)
        if choice.finish_reason == "length":
            raise ModelError("The language model's answer was cut off.", tokens)
        try:
            return Answered(json.decode(content, type=answer), tokens)
        except DecodeError as error:
            fault = f"was not in the form asked for ({str(error)[:120]})" if content else "was empty"
            raise ModelError(f"The language model's answer {fault}.", tokens) from None

    def check(self) -> int:
        """Prove that the server answers in the form asked for. Returns the tokens that took."""
        return self.ask('Reply with the JSON object {"ok": true}.', "Are you there?", _Pong, most_tokens=200).tokens

    def _complete(self, request: dict[str, Any], most_tokens: int) -> _Completion:
        import openai

        try:
            return json.decode(self._send(request, most_tokens), type=_Completion)
        except openai.APITimeoutError:
            raise ModelError(f"The language model did not answer within {self._seconds:g} s.") from None
        except openai.APIConnectionError:
            raise ModelError("The language model's server cannot be reached. Check OPENAI_BASE_URL.") from None
        except openai.APIStatusError as error:  # its body may quote the key
            what = _STATUSES.get(error.status_code, f"answered with status {error.status_code}")
            raise ModelError(f"The language model's server {what}.") from None
        except (openai.OpenAIError, DecodeError, ValueError):
            raise ModelError("The language model's server sent something that is not a chat completion.") from None

    def _send(self, request: dict[str, Any], most_tokens: int) -> bytes:
        """Ollama ignores `max_completion_tokens`, while OpenAI's reasoning models reject what it does obey."""
        from openai import BadRequestError

        create = partial(self._client.chat.completions.with_raw_response.create, model=self.name, **request)
        try:
            return create(max_tokens=most_tokens, temperature=0).http_response.content
        except BadRequestError as error:
            if "max_tokens" not in error.message and "temperature" not in error.message:
                raise
        return create(max_completion_tokens=most_tokens + _REASONING_TOKENS).http_response.content

    @cached_property
    def _client(self) -> "OpenAI":
        """No retries: the SDK would honour a Retry-After of two minutes while the operator waits."""
        from openai import OpenAI

        if not os.environ.get("OPENAI_API_KEY") and not os.environ.get("OPENAI_BASE_URL"):
            raise ModelError("FORETHOUGHT_MODEL is set, but neither OPENAI_API_KEY nor OPENAI_BASE_URL is.")
        return OpenAI(api_key=os.environ.get("OPENAI_API_KEY") or "unused", timeout=self._seconds, max_retries=0)


def _request(system: str, text: str, images: Sequence[bytes], answer: type[Struct]) -> dict[str, Any]:
    pictures = [
        {"type": "image_url", "image_url": {"url": f"data:image/png;base64,{base64.b64encode(png).decode()}"}}
        for png in images
    ]
    content = [{"type": "text", "text": text}, *pictures] if images else text
    form = {"name": "answer", "schema": flat_schema(answer), "strict": True}
    return {
        "messages": [{"role": "system", "content": system}, {"role": "user", "content": content}],
        "response_format": {"type": "json_schema", "json_schema": form},
    }


def flat_schema(answer: type[Struct]) -> dict[str, Any]:
    """With no `$ref`, which llama.cpp mishandles, and every field required, as strict mode demands."""
    schema = json.schema(answer)
    definitions = schema.pop("$defs", {})

    def inlined(node: dict[str, Any]) -> dict[str, Any]:
        node = definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else node
        flat = {key: value for key, value in node.items() if key not in ("title", "description", "default")}
        if "enum" in flat:
            flat.setdefault("type", "string")
        if "items" in flat:
            flat["items"] = inlined(flat["items"])
        if "anyOf" in flat:
            flat["anyOf"] = [inlined(option) for option in flat["anyOf"]]
        if "properties" in flat:
            properties = {name: inlined(field) for name, field in flat["properties"].items()}
            flat |= {"properties": properties, "required": list(properties), "additionalProperties": False}
        return flat

    return inlined(schema)
