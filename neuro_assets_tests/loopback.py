"""A file server on loopback that honours ranges and conditions, and misbehaves on request."""

import hashlib
import io
import tarfile
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

VERIFICATION_PAGE = b"<!DOCTYPE html>\n<html><title>Just a moment...</title><body>Are you human?</body></html>"
LFS_POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:" + b"0" * 64 + b"\nsize 12345\n"


def tarball(members, mode="w:gz"):
    """An archive of names and their bytes."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as tar:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            tar.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        mirror = self.server
        key = self.path.lstrip("/")
        mirror.requests.append((key, self.headers))
        fault = mirror.faults[key].pop(0) if mirror.faults[key] else None
        if callable(fault):
            return fault(self)
        if isinstance(fault, int) or key not in mirror.files:
            return self.answer(fault if isinstance(fault, int) else 404, b"<html>No</html>")
        content = fault if isinstance(fault, bytes) else mirror.files[key]
        etag = f'"{hashlib.sha256(content).hexdigest()[:16]}"'
        headers, status = ({"ETag": etag} if mirror.validators else {}), 200
        if self.headers["If-None-Match"] == etag:
            return self.answer(304, b"", headers)
        if self.headers["Range"] and self.headers["If-Range"] == etag:
            start = int(self.headers["Range"].removeprefix("bytes=").rstrip("-"))
            if start >= len(content):
                return self.answer(416, b"")
            headers["Content-Range"] = f"bytes {start}-{len(content) - 1}/{len(content)}"
            status, content = 206, content[start:]
        return self.answer(status, content, headers, cut=fault == "drop")

    def answer(self, status, content, headers=None, cut=False):
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if cut else content)


class Mirror(ThreadingHTTPServer):
    """Serves `files`, keyed by address without the scheme.

    `faults` lists what the next requests for a key get instead: a status, other bytes with status 200, "drop" for a
    connection that breaks half way, or a function of the handler.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.faults, self.requests, self.validators = {}, defaultdict(list), [], True
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def publish(self, source, content, *faults):
        key = source.address.partition("://")[2]
        self.files[key], self.faults[key] = content, list(faults)
