"""Where to connect, and as whom."""

from __future__ import annotations

import hashlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import grpc

from seabattle.v1.referee_pb2 import Hello

_CHANNEL_OPTIONS = (
    ("grpc.keepalive_time_ms", 30_000),
    ("grpc.keepalive_timeout_ms", 30_000),
    ("grpc.http2.max_pings_without_data", 0),
    # Keeps gRPC's own back-off from being added to the kit's.
    ("grpc.use_local_subchannel_pool", 1),
)


class Config:
    """The SEABATTLE_ variables. Raises ValueError if they are unusable."""

    def __init__(self) -> None:
        self.addr = _env("ADDR") or "127.0.0.1:7070"
        if not re.fullmatch(r"(tls://)?[^/\s]+:[0-9]+", self.addr):
            raise ValueError(f"SEABATTLE_ADDR is {self.addr!r}, but must be host:port or tls://host:port")
        tables = _env("TABLES") or "1"
        if not re.fullmatch(r"[0-9]{1,9}", tables):
            raise ValueError(f"SEABATTLE_TABLES is {tables!r}, but must be a number of games to play at once")
        token = _env("TOKEN")
        if not (token.isascii() and token.isprintable()):
            raise ValueError("SEABATTLE_TOKEN holds a line break or a character outside ASCII: copy it again")
        self.metadata = [("authorization", f"Bearer {token}")] if token else []
        self._secure = self.addr.startswith("tls://")
        self._roots = _read_roots(_env("CA")) if self._secure and _env("CA") else None
        script = Path(sys.argv[0]).resolve()
        version = _env("VERSION") or _version(script)
        self.hello = Hello(name=script.parent.name, version=version, ladder=_env("LADDER"), tables=int(tables))

    def dial(self) -> grpc.Channel:
        target = self.addr.removeprefix("tls://")
        if self._secure:
            return grpc.secure_channel(target, grpc.ssl_channel_credentials(self._roots), _CHANNEL_OPTIONS)
        return grpc.insecure_channel(target, _CHANNEL_OPTIONS)


def _env(name: str) -> str:
    return os.environ.get(f"SEABATTLE_{name}", "").strip()


def _read_roots(path: str) -> bytes:
    try:
        text = Path(path).read_bytes()
    except OSError as error:
        raise ValueError(f"SEABATTLE_CA: cannot read {path}: {error.strerror}") from error
    if b"-----BEGIN CERTIFICATE-----" not in text:
        raise ValueError(f"SEABATTLE_CA: {path} holds no PEM certificate")
    return text


def _version(script: Path) -> str:
    """Hashes the bot's folder as the seabattle command does, or the script if it lies in no bot's folder."""
    folder = script.parent
    files = _sources(folder) if (folder / "bot.toml").is_file() else filter(Path.is_file, [script])
    digests = {path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest() for path in files}
    listing = "".join(f"{name}\0{digests[name]}\n" for name in sorted(digests))
    return hashlib.sha256(os.fsencode(listing)).hexdigest()[:12]


def _sources(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if path.name.startswith("."):
            continue
        if path.is_file() and path.suffix not in (".log", ".pyc"):
            yield path
        elif path.is_dir() and not path.is_symlink() and path.name not in ("__pycache__", "venv"):
            yield from _sources(path)
