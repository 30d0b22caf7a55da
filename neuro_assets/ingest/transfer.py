"""One file over HTTP: streamed, timed out, retried with backoff and resumed."""

import json
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import httpx
import tenacity

from neuro_assets.ingest.download_checks import Refused

TIMEOUT = httpx.Timeout(60, connect=5)
ATTEMPTS = 4
"""Tries in a row that may bring no new byte."""
BACKOFF_SECONDS = 1.0
MAX_WAIT_SECONDS = 60.0
MAX_BYTES = 20 * 10**9
PASSING_STATUSES = frozenset({408, 425, 429, 500, 502, 503, 504})

Validators = dict[str, str]
"""The server's `etag` and `last-modified`, as far as it gave them."""


class Unreachable(Refused):
    """The server never answered. `slow` says whether finding that out took long enough to be worth remembering."""

    def __init__(self, cause: Exception, *, slow: bool) -> None:
        super().__init__(f"the server cannot be reached ({str(cause) or 'timed out'})")
        self.slow = slow


class _Passing(Refused):
    """A fault that another try may not meet."""

    def __init__(self, reason: str, retry_after: str = "") -> None:
        super().__init__(reason)
        self.seconds = float(retry_after) if retry_after.isdecimal() else 0.0


@dataclass
class Transfer:
    """The download of `url` into `part`. What an earlier process left there is continued if the source is unchanged."""

    url: str
    part: Path
    report: Callable[[int, int | None], None]
    known: Validators = field(default_factory=dict)
    """Of the copy that is already held."""
    passing: frozenset[int] = PASSING_STATUSES
    gzipped: bool = False
    """The file itself is gzip, so a server that calls this an encoding must not have it undone."""
    _answered: bool = False
    _furthest: int = 0
    _stalls: int = 0

    def run(self) -> Validators | None:
        """Complete `part` and return its validators, or return None if the copy that is held is current."""
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(_Passing),
            stop=lambda _: self._stalls >= ATTEMPTS,
            wait=self._backoff,
            reraise=True,
        )
        headers = {"Accept-Encoding": "identity", "User-Agent": "neuro-assets"}
        with httpx.Client(timeout=TIMEOUT, follow_redirects=True, headers=headers) as client:
            validators = retrying(self._attempt, client)
        self._note.unlink(missing_ok=True)
        return validators

    @property
    def _note(self) -> Path:
        """Holds the validators of the version that `part` is the start of."""
        return self.part.with_name(f"{self.part.name}.json")

    def _backoff(self, state: tenacity.RetryCallState) -> float:
        asked = getattr(state.outcome and state.outcome.exception(), "seconds", 0.0)
        return min(max(asked, BACKOFF_SECONDS * 2 ** (self._stalls - 1)), MAX_WAIT_SECONDS)

    def _attempt(self, client: httpx.Client) -> Validators | None:
        self._stalls += 1
        started = time.monotonic()
        try:
            with client.stream("GET", self.url, headers=self._conditions()) as response:
                self._answered = True
                return self._receive(response)
        except (httpx.TooManyRedirects, httpx.InvalidURL, httpx.UnsupportedProtocol) as error:
            raise Refused(f"its address leads nowhere ({error})") from error
        except httpx.RequestError as error:
            unconnected = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.ProxyError)
            mute = isinstance(error, httpx.TimeoutException) and self._stalls > 1
            if (unconnected or mute) and not self._answered:
                slow = isinstance(error, httpx.TimeoutException) or time.monotonic() - started > 1
                raise Unreachable(error, slow=slow) from error
            raise _Passing(f"the transfer kept failing ({str(error) or type(error).__name__})") from error

    def _conditions(self) -> dict[str, str]:
        names = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
        headers = {names[name]: value for name, value in self.known.items()}
        try:
            begun, size = json.loads(self._note.read_bytes()), self.part.stat().st_size
        except (OSError, ValueError):
            return headers
        version = begun.get("last-modified") if begun.get("etag", "W/").startswith("W/") else begun["etag"]
        return headers | {"Range": f"bytes={size}-", "If-Range": version} if version and size else headers

    def _receive(self, response: httpx.Response) -> Validators | None:
        status, headers = response.status_code, response.headers
        if status == 304 and self.known:
            self.part.unlink(missing_ok=True)
            return None
        validators = {name: headers[name] for name in ("etag", "last-modified") if name in headers}
        if status == 416 or (status == 206 and not self._continues(headers, validators)):
            self._note.unlink(missing_ok=True)
            raise _Passing("the server did not continue the file")
        if status not in (200, 206):
            reason = f"the server answered {status} {response.reason_phrase}".strip()
            raise _Passing(reason, headers.get("retry-after", "")) if status in self.passing else Refused(reason)
        encoded = "content-encoding" in headers and not self.gzipped
        done = self.part.stat().st_size if status == 206 else 0
        length = headers.get("content-length", "")
        total = done + int(length) if length.isdecimal() and not encoded else None
        if status == 200:
            self.part.write_bytes(b"")
            self._note.write_text(json.dumps({} if encoded else validators))
        self._append(response.iter_bytes() if encoded else response.iter_raw(), done, total)
        whole = headers.get("content-range", "").rpartition("/")[2]
        if status == 206 and whole.isdecimal() and self.part.stat().st_size < int(whole):
            raise _Passing("the server sent only part of the file")
        return validators

    def _continues(self, headers: httpx.Headers, validators: Validators) -> bool:
        """Whether a partial answer is the rest of the very version that `part` holds."""
        return (
            self._note.exists()
            and self.part.exists()
            and headers.get("content-range", "").startswith(f"bytes {self.part.stat().st_size}-")
            and validators.items() <= json.loads(self._note.read_bytes()).items()
        )

    def _append(self, chunks: Iterator[bytes], done: int, total: int | None) -> None:
        with self.part.open("ab") as file:
            for chunk in chunks:
                done += len(chunk)
                if max(done, total or 0) > MAX_BYTES:
                    raise Refused(f"it is larger than the limit of {MAX_BYTES / 1e9:g} GB")
                file.write(chunk)
                if done > self._furthest:
                    self._furthest, self._stalls = done, 1
                self.report(done, total)
