import json
import socket
import time
from email.utils import formatdate

import pytest
from openai.types.chat import ChatCompletion, ChatCompletionMessage
from openai.types.chat.completion_create_params import CompletionCreateParamsBase

from onshell.runs import Reply
from onshell.runs.completions import read_completion, retry_after
from tests.chat_server import DROP, Response, completion, error
from tests.runs.problems import asked, at_first, except_for, right, write_problems

KEY = "sk-test-0123456789abcdef"


@pytest.mark.parametrize(
    "trouble",
    [
        error(429, "slow down"),
        error(503, "busy"),
        Response(b"<html>Bad gateway</html>", 502),
        DROP,
        Response(b'{"choices": [{"mess'),
        Response({"choices": []}),
        error(200, "provider error"),
        completion("half a rep", "error"),
        Response({"choices": [{"message": {"content": None}, "error": {"message": "upstream died"}}]}),
        Response(completion("", None).body | {"error": {"message": "upstream died"}}),
    ],
)
def test_passing_trouble_is_retried_visibly(bench, serve, trouble):
    server = serve(at_first(trouble, trouble))
    assert bench("-n", 1) == 0
    assert len(server.requests) == 3
    assert "retry 1 of 5" in bench.err
    assert bench.mean("eed_score") == 100


def test_retries_are_bounded(bench, serve):
    server = serve(except_for({1: error(500, "broken")}))
    assert bench("-n", 2, "--retries", 2) == 1
    assert asked(server) == [1, 1, 1, 2]
    assert bench.samples[0].reply.error == "HTTP 500, broken"


def test_retry_after_is_honoured(bench, serve):
    times, answer = [], at_first(error(429, "wait", headers={"Retry-After": "0.3"}))
    serve(lambda request: times.append(time.monotonic()) or answer(request))
    assert bench("-n", 1) == 0
    assert times[1] - times[0] >= 0.3


def test_the_spellings_of_retry_after():
    assert retry_after({"retry-after-ms": "1500", "retry-after": "2"}) == 1.5
    assert 500 < retry_after({"retry-after": formatdate(time.time() + 600, usegmt=True)}) <= 600
    assert retry_after({"retry-after": "soon"}) is None
    assert retry_after({"retry-after": "nan"}) == retry_after({"retry-after": "-1"}) == 0


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (error(401, "Incorrect key"), "needs OPENAI_API_KEY"),
        (error(403, "Forbidden"), "needs OPENAI_API_KEY"),
        (error(404, "The model `stub` does not exist"), "has no model 'stub'"),
        (error(400, "stub is not a valid model ID"), "has no model 'stub'"),
        (error(400, "Unsupported value: 'temperature'"), "refuses the setting 'temperature'"),
        (error(429, "You exceeded your quota", "insufficient_quota"), "out of credit"),
        (error(429, "Daily limit", headers={"Retry-After": "86400"}), "wait 86400 s"),
        (Response(b"<!doctype html><html>Welcome"), "is a web page"),
    ],
)
def test_what_no_request_can_pass_stops_the_run_at_once(bench, serve, response, cause):
    server = serve(lambda _: response)
    assert bench("-c", 1, "-T", 0.5) == 2
    assert cause in bench.err
    assert len(server.requests) == 1


def test_a_wrong_address_stops_the_run_at_once(bench, dead_url):
    assert bench() == 2
    assert f"cannot reach {dead_url}" in bench.err
    assert "retry" not in bench.err


def test_a_prompt_that_is_too_long_fails_alone(bench, serve):
    server = serve(except_for({1: error(400, "This model's maximum context length is 8 tokens")}))
    assert bench("-c", 1) == 1
    assert (asked(server), bench.counts) == ([1, 2, 3, 4, 5, 6], (5, 1, 0))


def test_a_server_that_has_died_is_given_up_on(bench, serve):
    write_problems(bench.data, 30)
    server = serve(lambda _: error(500, "down"))
    assert bench("-c", 1, "--retries", 0) == 2
    assert len(server.requests) == 20
    assert "20 failures in a row: HTTP 500, down" in bench.err
    serve(except_for(dict.fromkeys(range(1, 21), error(500, "down"))))
    assert bench("-c", 1, "--retries", 0) == 1
    assert bench.counts == (10, 20, 0)


def test_the_newer_name_of_the_token_limit_goes_to_those_that_ask(bench, serve):
    refusal = error(
        400, "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
    )
    server = serve(lambda request: refusal if "max_tokens" in request.body else right(request))
    assert bench("-n", 2, "-c", 1, "-t", 50) == 0
    assert [request.body.get("max_completion_tokens") for request in server.requests] == [None, 50, 50]


def test_we_wait_over_half_an_hour_for_a_reply(bench, serve):
    server = serve()
    bench("-n", 1)
    assert float(server.requests[0].headers["x-stainless-read-timeout"]) > 1800


def test_a_silent_connection_is_kept_alive(bench, serve, monkeypatch):
    options, set_option = [], socket.socket.setsockopt
    serve()
    monkeypatch.setattr(socket.socket, "setsockopt", lambda s, *o: options.append(o) or set_option(s, *o))
    bench("-n", 1)
    assert (socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1) in options


@pytest.mark.parametrize(("model", "hinted"), [("stub", False), ("stbu", True)])
def test_a_bare_server_error_points_to_a_model_that_is_not_listed(bench, serve, model, hinted):
    serve(lambda _: Response(b"Internal Server Error", 500))
    assert bench("-n", 1, "-m", model, "--retries", 1) == 1
    assert ("does not list 'stbu'" in bench.err) == hinted


def test_our_names_are_the_openai_packages():
    sent = {"temperature", "top_p", "max_tokens", "max_completion_tokens", "reasoning_effort"}
    assert sent <= CompletionCreateParamsBase.__annotations__.keys()
    assert {"content", "refusal"} <= ChatCompletionMessage.model_fields.keys()
    theirs = ChatCompletion.model_validate(completion("x", "length").body).model_dump_json()
    assert read_completion(theirs.encode()) == Reply("x", "", "length", 10, 5)


@pytest.mark.parametrize(
    ("response", "reply"),
    [
        (completion(None, "length", reasoning_content="hm"), Reply("", "hm", "length", 10, 5)),
        (completion("x", reasoning="hm", usage=None), Reply("x", "hm", "stop")),
        (completion(None, refusal="No.", usage={"prompt_tokens": None}), Reply("No.", "", "stop")),
        (completion("x", None, usage=None), Reply("x")),
        (
            completion(
                "x", usage={"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 90, "cost": 0.5}
            ),
            Reply("x", "", "stop", 10, 80, cost=0.5),
        ),
        (completion("\ud83d", "MAX_TOKENS", usage=None), Reply("\ud83d", "", "length")),
        (
            completion([{"type": "thinking", "thinking": "hm"}, {"type": "text", "text": "x"}], usage=None),
            Reply("x", "hm", "stop"),
        ),
    ],
)
def test_the_shapes_of_a_reply_are_saved(bench, serve, response, reply):
    serve(lambda _: response)
    assert bench("-n", 1) == 0
    assert bench.samples[0].reply == reply


@pytest.mark.parametrize("status", [200, 401, 500])
@pytest.mark.parametrize("place", ["variable", "query", "password", "path", "body"])
def test_no_key_reaches_a_file_or_a_message(bench, serve, monkeypatch, tmp_path, place, status):
    def echo(request):
        everything = json.dumps(
            [request.path, request.headers["authorization"], request.body.get("auth"), KEY]
        )
        return completion(everything, reasoning=KEY) if status == 200 else error(status, everything)

    server = serve(echo)
    if place == "variable":
        monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\n")
    more = {
        "query": ["--base-url", f"{server.url}?key={KEY}"],
        "password": ["--base-url", server.url.replace("//", f"//me:{KEY}@")],
        "path": ["--base-url", f"{server.url}/{KEY}"],
        "body": ["--extra-body", json.dumps({"auth": {"api_key": KEY}})],
    }
    bench("-n", 1, "--retries", 1, *more.get(place, []))
    sent = server.requests[0]
    assert place == "password" or KEY in json.dumps([sent.path, sent.headers, sent.body])
    files = [file.read_text(encoding="utf-8") for file in tmp_path.rglob("*.*") if file.is_file()]
    written = "".join([bench.out, bench.err, *files])
    assert "[hidden]" in written
    assert KEY not in written
    assert place != "password" or sent.headers["authorization"].split()[1] not in written


def test_a_placeholder_key_is_left_in_replies(bench, serve, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "weigh")
    serve()
    bench("-n", 1)
    assert bench.samples[0].reply.text.startswith("They weigh")


def test_a_servers_words_cannot_drive_the_terminal(bench, serve):
    serve(at_first(error(500, "\x1b[2J[/bold] gone")))
    assert bench("-n", 1) == 0
    assert "\x1b" not in bench.err
    assert "[/bold] gone" in bench.err


@pytest.mark.parametrize(
    ("message", "usage"),
    [
        (b'{"content": "\xe2\x88 done"}', b"null"),
        (b'{"content": "a\n done"}', b"[1]"),
        (b'{"content": ["done"], "reasoning": ["a", 1]}', b"{}"),
        (b'{"content": "done"}', b'{"prompt_tokens": NaN, "completion_tokens": 1e999, "cost": NaN}'),
    ],
)
def test_a_blemish_does_not_lose_a_paid_reply(message, usage):
    reply = read_completion(b'{"choices": [{"message": %s, "error": null}], "usage": %s}' % (message, usage))
    assert reply.text.endswith("done")
    assert (reply.tokens, reply.cost) == (0, None)
