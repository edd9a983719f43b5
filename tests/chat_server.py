"""A Chat Completions server on loopback, which answers or misbehaves as a test tells it to."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def parts(self):
        contents = (message["content"] for message in self.body["messages"])
        return [p for c in contents for p in ([{"type": "text", "text": c}] if isinstance(c, str) else c)]

    @property
    def text(self):
        return "\n".join(part["text"] for part in self.parts if part["type"] == "text")

    @property
    def images(self):
        return [part["image_url"]["url"] for part in self.parts if part["type"] == "image_url"]


@dataclass
class Response:
    """`body` is sent as JSON, or as it is if it is bytes."""

    body: dict | bytes
    status: int = 200
    headers: dict = field(default_factory=dict)


DROP = object()
"""Closes the connection with no response."""


def completion(content, finish_reason="stop", usage=USAGE, **fields):
    message = {"role": "assistant", "content": content, **fields}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    body = {"id": "chat-1", "object": "chat.completion", "created": 0, "model": "stub", "choices": [choice]}
    return Response(body | ({"usage": usage} if usage else {}))


def error(status, message, code=None, headers=None):
    return Response({"error": {"message": message, "code": code}}, status, headers or {})


class ChatServer(ThreadingHTTPServer):
    """`with ChatServer(answer) as server`, where `answer(request)` gives a text, a Response or DROP."""

    request_queue_size = 1024

    def __init__(self, answer, keep_requests=True):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.keep_requests = keep_requests
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        try:
            super().handle()
        except ConnectionError:  # tests kill their clients
            self.close_connection = True

    def do_GET(self):
        self._send(Response({"object": "list", "data": [{"id": "stub", "object": "model"}]}))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        if self.server.keep_requests:
            self.server.requests.append(request)
        if self.path.partition("?")[0] != "/v1/chat/completions":
            self._send(error(404, f"no route {self.path}"))
            return
        response = self.server.answer(request)
        if response is DROP:
            self.close_connection = True
            return
        if isinstance(response, str):
            response = completion(response)
        self._send(_as_events(response.body) if body.get("stream") and response.status == 200 else response)

    def _send(self, response):
        payload = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.send_response(response.status)
        for name, value in ({"Content-Type": "application/json"} | response.headers).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *_):
        pass


def _as_events(body):
    [choice] = body["choices"]
    head = {key: body[key] for key in ("id", "created", "model")} | {"object": "chat.completion.chunk"}
    chunks = [
        head | {"choices": [{"index": 0, "delta": choice["message"], "finish_reason": None}]},
        head | {"choices": [{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}]},
        head | {"choices": [], "usage": body.get("usage")},
    ]
    events = "".join(f"data: {data}\n\n" for data in [*map(json.dumps, chunks), "[DONE]"])
    return Response(events.encode(), headers={"Content-Type": "text/event-stream"})
