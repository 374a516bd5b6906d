"""Web servers and proxies on loopback, for the tests of downloads."""
import http.server
import socket
import ssl
import subprocess
import threading
import time


class Server(http.server.ThreadingHTTPServer):
    """Answers from `routes`: bytes are a file, and a function is given the request's handler."""

    def __init__(self, test, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.routes, self.requests, self.clients, self.headers = {}, [], set(), None
        self.host = f"127.0.0.1:{self.server_port}"
        self.scheme = "https" if certificate else "http"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        test.addCleanup(self.server_close)
        test.addCleanup(self.shutdown)

    def add(self, path, answer):
        """Returns the URL."""
        self.routes[path] = answer
        return f"{self.scheme}://{self.host}{path}"

    def handle_error(self, request, client_address):
        """The program hangs up on purpose."""


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        self.server.clients.add(self.client_address[0])
        self.server.headers = self.headers
        answer = self.server.routes.get(self.path, status(404))
        if callable(answer):
            answer(self)
        else:
            self.answer(200, answer, {"Content-Length": len(answer)})

    def answer(self, code, body, headers):
        self.send_response(code)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


def status(code):
    return lambda request: request.answer(code, b"<html>No.</html>", {})


def redirect(url):
    return lambda request: request.answer(302, b"", {"Location": url, "Set-Cookie": "seen=1"})


def hold_port(test):
    """A port of ours at which nothing listens."""
    held = test.enterContext(socket.socket())
    held.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    held.bind(("127.0.0.1", 0))
    return held.getsockname()[1]


def start_proxy(test, command, port, log):
    """Runs a proxy until the test ends, and waits until it listens."""
    with open(log, "wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output)
    test.addCleanup(process.wait)
    test.addCleanup(process.kill)
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    test.fail(f"{command[0]} ended: {log.read_text()}")
