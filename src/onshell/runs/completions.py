"""What a Chat Completions server's response means."""

import json
import math
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any

from onshell.runs.records import Json, Reply

_TRUNCATED = ("length", "max_tokens", "max_output_tokens", "model_length")
_BROKEN_OFF = ("error", "abort", "insufficient_system_resource")


class Failure(Exception):
    """A request that brought no reply. `status` is None if no response came at all."""

    def __init__(self, message: str, status: int | None = None, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after


def read_completion(body: bytes) -> Reply:
    """The reply is paid for, so half a character or a count that is no number does not lose it."""
    try:
        response = json.loads(body.decode("utf-8-sig", errors="replace"), strict=False)
        [choice, *_] = response["choices"]
        message = choice["message"]
        usage = response["usage"] if isinstance(response.get("usage"), dict) else {}
        finish = finish_reason(choice.get("finish_reason"))
        content = message.get("content")
        reasoning = message.get("reasoning_content") or message.get("reasoning")
        reply = Reply(
            text=_text(content) or _text(message.get("refusal")),
            reasoning=_text(reasoning) or _thinking(content),
            finish_reason=finish,
            prompt_tokens=_count(usage.get("prompt_tokens")),
            completion_tokens=_written(usage),
            cost=_number(usage.get("cost")),
        )
    except (ValueError, KeyError, TypeError, AttributeError):
        raise Failure(f"the response is no chat completion: {explanation(body)}", 200) from None
    error = choice.get("error") or response.get("error")
    if finish in _BROKEN_OFF or (error and not (finish and reply.text)):
        raise Failure(f"the server broke off the reply ({_words(error) if error else finish})", 200)
    return reply


def finish_reason(word: str | None) -> str | None:
    """Every provider's word for the token limit becomes "length"."""
    if not word:
        return None
    return "length" if word.lower() in _TRUNCATED else word.lower()


def _written(usage: Json) -> int | None:
    """Some providers count reasoning in the total alone, and charge for it all the same."""
    prompt, written, total = (
        _count(usage.get(f"{part}_tokens")) for part in ("prompt", "completion", "total")
    )
    return max(written or 0, total - prompt) if prompt and total else written


def _text(content: Any) -> str:
    """Content is text, null, or a list of parts, of which those of type "text" count."""
    if isinstance(content, list):
        return "".join(map(_text, content))
    if isinstance(content, dict) and content.get("type") == "text":
        return _text(content["text"])
    return content if isinstance(content, str) else ""


def _thinking(content: Any) -> str:
    parts = content if isinstance(content, list) else ()
    return "".join(_text(part.get("thinking")) for part in parts if isinstance(part, dict))


def _number(value: object) -> float | None:
    return value if isinstance(value, int | float) and abs(value) < math.inf else None


def _count(value: object) -> int | None:
    number = _number(value)
    return None if number is None else int(number)


def explanation(body: bytes) -> str:
    """The server's own words for an error."""
    try:
        response = json.loads(body)
    except ValueError:
        return body.decode(errors="replace")
    return _words(response.get("error", response) if isinstance(response, dict) else response)


def _words(error: object) -> str:
    if not isinstance(error, dict):
        return str(error)
    words = str(error.get("message") or error.get("detail") or error)
    return f"{words} ({error['code']})" if isinstance(error.get("code"), str) else words


def retry_after(headers: Mapping[str, str]) -> float | None:
    """The seconds that the server asks us to wait."""
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after-ms"]) / 1000)
    with suppress(KeyError, ValueError):
        return max(0, float(headers["retry-after"]))
    with suppress(KeyError, ValueError):
        return max(0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return None
