"""A narrated render, in a home folder of its own and with a hub of its own."""

import hashlib
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from sample_voice import stand_in

FROM_PYTHON = (
    "import sys, fitreel; fitreel.render(sys.argv[1], out='film.mp4', voice=True, size='320x180', fps=2)"
)
CALLS = {
    "command": ["-m", "fitreel", "render", "-o", "film.mp4", "--voice", "--size", "320x180", "--fps", "2"],
    "python": ["-c", FROM_PYTHON],
    "unforked, after the hub client": [
        "-c",
        f"import huggingface_hub.constants, fitreel.pipeline.workers as w; w.CAN_FORK = False; {FROM_PYTHON}",
    ],
}


@pytest.fixture
def hub(tmp_path):
    model, requests = stand_in(tmp_path), []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            requests.append((self.path, self.headers["User-Agent"]))
            self.content = Path(f"{model}.json" if self.path.endswith(".json") else model).read_bytes()
            self.send_response(200)
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("ETag", hashlib.sha256(self.content).hexdigest())
            self.send_header("Content-Length", len(self.content))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.content)

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()


@pytest.mark.skipif(sys.platform != "linux", reason="names Linux's cache folders")
@pytest.mark.parametrize("call", CALLS)
def test_narration_writes_only_its_output_and_caches_and_asks_only_for_the_voice(call, tiny, hub, tmp_path):
    home, (address, requests) = tmp_path / "home", hub
    (home / "tmp").mkdir(parents=True)
    settings = {"PATH": os.environ["PATH"], "HOME": home, "TMPDIR": home / "tmp", "HF_ENDPOINT": address}
    subprocess.run([sys.executable, *CALLS[call], tiny.glide], env=settings, cwd=home, check=True)

    written = {path.relative_to(home).parts[:2] for path in home.rglob("*") if path.is_file()}
    outputs = {("film.mp4",), ("film.srt",), ("film.vtt",)}
    assert written == {*outputs, (".cache", "fitreel"), (".cache", "huggingface")}
    assert requests
    for path, client in requests:
        assert path.startswith("/rhasspy/piper-voices/resolve/")
        assert re.fullmatch(r"unknown/None; hf_hub/\S+; python/\S+", client)
