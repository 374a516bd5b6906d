"""Web servers on loopback: one that records what it is asked, and nginx."""
import http.server
import ssl
import threading
from pathlib import Path
from typing import Any, Callable, Mapping, Optional, Union

from .ports import is_listening
from .sandbox import Sandbox, wait_for

Answer = Union[bytes, Callable[["Request"], object]]


class WebServer(http.server.ThreadingHTTPServer):
    """Serves what add() was given, or else the files in `folder`. `host` is 127.0.0.1:PORT.

    `requests` holds each path asked for, `clients` the addresses that asked, and `headers` the last request's.
    """

    def __init__(self, box: Sandbox, certificate: Optional[Path] = None) -> None:
        super().__init__(("127.0.0.1", 0), Request)
        self.folder = box.new_folder("web")
        self.host = f"127.0.0.1:{self.server_port}"
        self.scheme = "https" if certificate else "http"
        self.answers: dict[str, Answer] = {}
        self.requests: list[str] = []
        self.clients: set[str] = set()
        self.headers: list[str] = []
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        box.enter_context(self)
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        box.callback(self.shutdown)

    def url(self, path: Union[str, Path]) -> str:
        """The address of a file in the folder, given by its name or its whole path."""
        return f"{self.scheme}://{self.host}/{(self.folder / path).relative_to(self.folder)}"

    def add(self, path: str, answer: Answer) -> str:
        """Returns the URL. Bytes are served as a file, and a function is given the request to answer."""
        self.answers[path] = answer
        return f"{self.scheme}://{self.host}{path}"

    def handle_error(self, request: Any, client_address: Any) -> None:
        """The program hangs up on purpose."""


class Request(http.server.SimpleHTTPRequestHandler):
    server: WebServer

    def do_GET(self) -> None:
        self.server.clients.add(self.client_address[0])
        self.server.headers = self.headers.keys()
        self.server.requests.append(self.path)
        answer = self.server.answers.get(self.path)
        if answer is None:
            self.directory = str(self.server.folder)
            super().do_GET()
        elif isinstance(answer, bytes):
            self.answer(200, answer, {"Content-Length": len(answer)})
        else:
            answer(self)

    do_POST = do_GET

    def answer(self, code: int, body: bytes, headers: Mapping[str, object]) -> None:
        self.send_response(code)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def status(code: int) -> Answer:
    return lambda request: request.answer(code, b"<html>No.</html>", {})


def redirect(url: str) -> Answer:
    return lambda request: request.answer(302, b"", {"Location": url, "Set-Cookie": "seen=1"})


def start_nginx(box: Sandbox, port: int, directives: str) -> None:
    """The directives go in its one server block."""
    folder = box.new_folder("nginx")
    paths = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "conf").write_text(f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ {paths} "
                                 f"access_log off; server {{ listen 127.0.0.1:{port}; {directives} }} }}")
    box.spawn(["nginx", "-e", "stderr", "-c", folder / "conf"])
    wait_for(lambda: is_listening(port), "nginx to listen", box.output)
