"""An OpenAI-compatible server for faults and speed. Its reply depends on the request alone."""

import contextlib
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def obeying(body):
    """A reply that fits the request's schema."""
    schema = body.get("response_format", {}).get("json_schema", {}).get("schema", {})
    digest = hashlib.sha256(json.dumps(body, sort_keys=True).encode()).digest()
    reply = {}
    for byte, (name, field) in zip(digest, schema.get("properties", {}).items(), strict=False):
        choices = field.get("enum", ["The wood is busy today."])
        reply[name] = "believe" if "believe" in choices else choices[byte % len(choices)]
    return json.dumps(reply)


def completion(content, finish_reason="stop", **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
    return 200, {"choices": [choice], "usage": usage, "model": "fake"}


class FakeEngine:
    """Set `behave` to a function from a request's body to (status, JSON or bytes[, headers])."""

    def __init__(self, port=0):
        self.requests = []
        self.probes = 0
        self.released = threading.Event()
        self.reset()
        engine = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                engine.probes += 1
                self.send(engine.status, {"data": [{"id": "fake"}]})

            def do_POST(self):
                size = int(self.headers["Content-Length"])
                if len(data := self.rfile.read(size)) < size:
                    return  # The caller was killed.
                body = json.loads(data)
                engine.requests.append(body)
                self.send(*engine.answer(self.path, self.headers, body))

            def send(self, status, answer, headers=None):
                data = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
                with contextlib.suppress(ConnectionError):
                    self.send_response(status)
                    self.send_header("Content-Length", str(len(data)))
                    for name, value in (headers or {}).items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(data)

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 256

        self._server = Server(("127.0.0.1", port), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def reset(self):
        self.status = 200
        """Of every route, as a cold or locked server gives it."""
        self.behave = lambda body: completion(obeying(body))
        self.released.set()
        self.released = threading.Event()
        self.requests.clear()

    def answer(self, path, headers, body):
        return self.behave(body) if self.status == 200 else (self.status, {})

    def hang(self):
        """Holds every reply until `released` is set."""
        released = self.released
        self.behave = lambda body: released.wait(120) and completion(obeying(body))

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()
