"""Asks a model: retries what may pass, and stops the run for what will not."""

import json
import random
import re
import threading
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import parse_qsl

import openai

from onshell.errors import OnshellError
from onshell.messages import user_message
from onshell.runs.completions import Failure, explanation, read_completion, retry_after
from onshell.runs.endpoint import Endpoint
from onshell.runs.keepalive import keep_alive
from onshell.runs.pump import Abandoned
from onshell.runs.records import Json, Reply

CONNECT_TIMEOUT = 10
FIRST_DELAY = 0.5
LONGEST_DELAY = 60
LONGEST_RETRY_AFTER = 900

_TOKENS_A_CHARACTER = (0.27, 0.42)  # of a prompt full of LaTeX, with nothing counted for its picture
_NEVER_CONNECTED = ("ConnectError", "ConnectTimeout", "ProxyError")
_ABOUT_THIS_PROMPT = re.compile(
    r"context.{0,12}(length|window|size)|(prompt|input|request|message).{0,20}too (long|large)"
    r"|content.(filter|policy|management)|flagged|moderat",
    re.IGNORECASE,
)
_ABOUT_PICTURES = re.compile(r"image|\bvision|multi-?modal|content.{0,30}string", re.IGNORECASE)
_ABOUT_THE_MODEL = re.compile(
    r"(invalid|unknown|unsupported|no such|valid) model|model.{0,200}(not (found|exist)|pinned)",
    re.IGNORECASE,
)
_ABOUT_THE_KEY = re.compile(r"api.?key", re.IGNORECASE)
_OUT_OF_CREDIT = re.compile(r"insufficient.(quota|balance|credit)|credit balance", re.IGNORECASE)


class Client:
    """One endpoint, for any number of threads. Setting `stop` abandons what would be tried again."""

    def __init__(self, endpoint: Endpoint, stop: threading.Event, notify: Callable[[str], None]) -> None:
        self._endpoint = endpoint
        self._stop = stop
        self._notify = notify
        self._sampling = dict(endpoint.sampling)
        self._reached = False
        self._have_answered: set[str] = set()
        self._listed: dict[str, bool] = {}
        self._sight = threading.Lock()
        self._sees: dict[str, bool] = {}
        try:
            http = openai.DefaultHttpxClient(event_hooks={"request": [keep_alive]})
        except (ImportError, ValueError, OSError) as error:
            # A proxy's address may hold a password.
            cause = re.sub(r"//\S*@", "//", str(error))
            raise OnshellError(
                f"a variable such as ALL_PROXY, HTTPS_PROXY or SSL_CERT_FILE cannot be used: {cause}"
            ) from None
        self._api = openai.OpenAI(
            base_url=endpoint.parts._replace(query="").geturl(),
            default_query=dict(parse_qsl(endpoint.parts.query)),
            api_key=endpoint.key or "none",
            max_retries=0,
            timeout=openai.Timeout(endpoint.timeout, connect=CONNECT_TIMEOUT),
            http_client=http,
        )

    def close(self) -> None:
        self._api.close()

    def ask(self, model: str, prompt: str, picture: bytes | None = None) -> Reply:
        """The reply, or one with an `error`. Raises OnshellError if no request can succeed."""
        prompt = prompt.encode(errors="replace").decode()  # a reply to be judged may end in half an emoji
        reply = self._ask_patiently(model, prompt, picture)
        if picture is not None and reply.error is None:
            with self._sight:
                if model not in self._sees:
                    self._sees[model] = not self._drops_picture(model, prompt, picture, reply)
            if not self._sees[model]:
                raise OnshellError(
                    f"{_no_pictures(model)}: the server drops them, and counts no token for one"
                )
        return reply

    def _drops_picture(self, model: str, prompt: str, picture: bytes, reply: Reply) -> bool:
        """Some servers silently give a text-only model the text alone, which shows in their token counts."""
        counted = reply.prompt_tokens or 0
        if not _TOKENS_A_CHARACTER[0] < counted / len(prompt) < _TOKENS_A_CHARACTER[1]:
            return False
        try:
            seen, unseen = (
                read_completion(
                    self._post({"model": model, "messages": [user_message("Hi", png)], "max_tokens": 1})
                )
                for png in (picture, None)
            )
        except Failure:
            return False
        return seen.prompt_tokens == unseen.prompt_tokens and 0 < (seen.prompt_tokens or 0) < counted

    def _ask_patiently(self, model: str, prompt: str, picture: bytes | None) -> Reply:
        retries = self._endpoint.retries
        attempt = 0
        while True:
            try:
                return self._request(model, prompt, picture)
            except Failure as failure:
                if self._stop.is_set() and _may_pass(failure):
                    raise Abandoned from None
                said = self._shown(failure)
                if cause := self._fatal_cause(failure, model, picture is not None):
                    raise OnshellError(f"{cause}: {said}") from None
                if failure.status == 500 and model not in self._have_answered and self._unlisted(model):
                    said += f" (check the model's name: the server does not list {model!r})"
                if attempt == retries or not _may_pass(failure):
                    return Reply(error=said)
                delay = _delay(failure, attempt)
            attempt += 1
            self._notify(f"{said}; retry {attempt} of {retries} in {delay:.1f} s")
            if self._stop.wait(delay):
                raise Abandoned

    def _unlisted(self, model: str) -> bool:
        """Only a hint, since some servers load models that they do not list."""
        if model not in self._listed:
            try:
                listing = self._api.get("/models", cast_to=bytes, options={"timeout": CONNECT_TIMEOUT})
                self._listed[model] = any(entry["id"] == model for entry in json.loads(listing)["data"])
            except (openai.APIError, ValueError, KeyError, TypeError):
                self._listed[model] = True
        return not self._listed[model]

    def _request(self, model: str, prompt: str, picture: bytes | None) -> Reply:
        body = {"model": model, "messages": [user_message(prompt, picture)], **self._endpoint.extra_body}
        sampling = self._sampling
        try:
            reply = read_completion(self._post(body | sampling))
        except Failure as failure:
            # Many servers silently ignore the newer name, so it is sent only to those that ask for it.
            if "max_tokens" not in sampling or "max_completion_tokens" not in str(failure):
                raise
            self._sampling = {
                "max_completion_tokens" if name == "max_tokens" else name: value
                for name, value in sampling.items()
            }
            return self._request(model, prompt, picture)
        self._have_answered.add(model)
        hide = self._endpoint.secrets.out_of_reply
        cost = self._endpoint.cost(reply)
        return replace(reply, text=hide(reply.text), reasoning=hide(reply.reasoning), cost=cost)

    def _post(self, body: Json) -> bytes:
        try:
            # Untyped, since checking both bodies against the package's models would double our work.
            content = self._api.post("/chat/completions", body=body, cast_to=bytes)
        except openai.APIStatusError as error:
            self._reached = True
            response = error.response
            words = f"HTTP {response.status_code}, {explanation(response.content)}"
            raise Failure(words, response.status_code, retry_after(response.headers)) from None
        except openai.APIConnectionError as error:
            self._reached |= type(error.__cause__).__name__ not in _NEVER_CONNECTED
            raise Failure(f"{error.message.rstrip('.').lower()} ({error.__cause__})") from None
        self._reached = True
        return content

    def _shown(self, failure: Failure) -> str:
        words = self._endpoint.secrets.out_of_message(str(failure))[:400]
        return " ".join("".join(c if c.isprintable() else " " for c in words).split())

    def _fatal_cause(self, failure: Failure, model: str, has_picture: bool) -> str | None:
        address, status, words = self._endpoint.address, failure.status, str(failure)
        if not self._reached:
            return f"cannot reach {address}"
        if status == 402 or _OUT_OF_CREDIT.search(words):
            return f"the account at {address} is out of credit"
        if (failure.retry_after or 0) > LONGEST_RETRY_AFTER:
            return f"{address} asks us to wait {failure.retry_after:.0f} s, so run the command again then"
        if status == 401:
            return self._key_refused()
        if model in self._have_answered or status in (None, 429) or _ABOUT_THIS_PROMPT.search(words):
            return None
        return self._fault_of_setup(failure, model, has_picture)

    def _fault_of_setup(self, failure: Failure, model: str, has_picture: bool) -> str | None:
        """What is wrong with every request to a model that has yet to answer one."""
        address, status, words = self._endpoint.address, failure.status, str(failure)
        if has_picture and _ABOUT_PICTURES.search(words):
            return _no_pictures(model)
        if status in (404, 405) or _ABOUT_THE_MODEL.search(words):
            return f"{address} has no model {model!r}, or is the wrong address (most end in /v1)"
        if status == 200 and "<html" in words.lower():
            return f"{address} is a web page, not an API"
        if _may_pass(failure):
            return None
        if status == 403 or _ABOUT_THE_KEY.search(words):
            return self._key_refused()
        for name in self._sampling | self._endpoint.extra_body:
            if name in words:
                return f"{address} refuses the setting {name!r}"
        return None

    def _key_refused(self) -> str:
        address = self._endpoint.address
        return f"{address} refuses the key" if self._endpoint.key else f"{address} needs OPENAI_API_KEY"


def _no_pictures(model: str) -> str:
    return f"{model} does not take pictures (--view text needs none)"


def _may_pass(failure: Failure) -> bool:
    return failure.status is None or failure.status in (200, 408, 409, 429) or failure.status >= 500


def _delay(failure: Failure, attempt: int) -> float:
    if failure.retry_after is not None:
        return failure.retry_after
    first = FIRST_DELAY * (4 if failure.status == 429 else 1)  # a rate limit lasts up to a minute
    return min(first * 2.0 ** min(attempt, 10), LONGEST_DELAY) * random.uniform(1, 1.25)
