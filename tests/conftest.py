"""One harness for all tests: a tiny project in a temporary folder, and the real command."""

import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from fixturesmith._cli.main import run

SAMPLES = Path(__file__).parent.parent / "samples"
# What `sample` writes for samples/posts.jsonl; a test keeps it current.
FIXTURES = Path(__file__).parent / "fixtures"

# Coverage sees only plain Python. The compiled walk is compared with it in tests of its own.
os.environ["FIXTURESMITH_PURE_PYTHON"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    # How slow a test is depends on the machine's load.
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Project:
    def __init__(self, root):
        self.root = root

    def write(self, name, content):
        """Write text, bytes, or a list of rows as JSONL."""
        if isinstance(content, list):
            content = "".join(json.dumps(row) + "\n" for row in content)
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, name):
        return (self.root / name).read_text("utf-8")

    def rows(self, name):
        return [json.loads(line) for line in self.read(name).split("\n") if line]

    def copy(self, *samples):
        for name in samples:
            shutil.copy(SAMPLES / name, self.root)

    def sample_posts(self):
        """Leave the files that `sample posts.jsonl` would, without the work."""
        shutil.copytree(FIXTURES, self.root / "tests/fixtures")

    def run(self, *arguments, exits=0, encoding="utf-8"):
        """Run the command in this process, which is quick. With `exits=None`, any code will do."""
        streams = [io.TextIOWrapper(io.BytesIO(), encoding, newline="") for _ in range(2)]
        with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
            code = run([str(each) for each in arguments])
        out, err = (stream.detach().getvalue().decode(encoding) for stream in streams)
        assert exits in (code, None), out + err
        return Result(code, out, err)

    def spawn(self, *arguments, exits=0, stdin=b"", env=None):
        """Run the command as its own process."""
        done = subprocess.run(
            [sys.executable, "-m", "fixturesmith", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            env=os.environ | (env or {}),
            timeout=200,
        )
        out, err = (text.decode("utf-8", "replace") for text in (done.stdout, done.stderr))
        assert done.returncode == exits, out + err
        return Result(done.returncode, out, err)


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FIXTURESMITH_DEBUG", "1")
    monkeypatch.delenv("FIXTURESMITH_MASK_KEY", raising=False)
    return Project(tmp_path)
