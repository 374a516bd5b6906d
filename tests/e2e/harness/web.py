"""A web server on loopback that records what it is asked."""
import http.server
import threading
from pathlib import Path
from typing import Any

from .sandbox import Sandbox


class WebServer:
    """Serves the files in `folder`. `requests` holds each path asked for, and `host` is 127.0.0.1:PORT."""

    def __init__(self, box: Sandbox) -> None:
        self.folder = folder = box.new_folder("web")
        self.requests: list[str] = []
        requests = self.requests

        class Handler(http.server.SimpleHTTPRequestHandler):
            def __init__(self, *args: Any) -> None:
                super().__init__(*args, directory=str(folder))

            def send_head(self) -> Any:
                requests.append(self.path)
                return super().send_head()

            def log_message(self, format: str, *args: Any) -> None:
                pass

        server = box.enter_context(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        box.callback(server.shutdown)
        self.host = f"127.0.0.1:{server.server_port}"

    def url(self, path: "str | Path") -> str:
        """The address of a file in the folder, given by its name or its whole path."""
        return f"http://{self.host}/{(self.folder / path).relative_to(self.folder)}"
