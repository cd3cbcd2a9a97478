"""Compiles a copy of the walk with mypyc. Where that fails, the plain Python one is used."""

import os
import shutil
import subprocess
import sys
import tempfile
import zlib
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDER = Path("fixturesmith", "_infer")


class CompileWalk(BuildHookInterface):
    def initialize(self, version, build_data):
        self.scratch = Path(tempfile.mkdtemp())
        if os.environ.get("FIXTURESMITH_PURE_PYTHON"):
            return
        libraries = compile_walk(Path(self.root), self.scratch)
        if not libraries:
            self.app.display_warning("Could not compile; fixturesmith will run as plain Python.")
        elif version == "editable":
            for library in libraries:
                target = Path(self.root, FOLDER, library.name)
                # Its name follows from the source, and a running process may have it open.
                if not target.exists():
                    shutil.copy(library, target)
        else:
            build_data["force_include"] |= {str(p): (FOLDER / p.name).as_posix() for p in libraries}
            build_data |= {"infer_tag": True, "pure_python": False}

    def finalize(self, version, build_data, artifact_path):
        shutil.rmtree(self.scratch, ignore_errors=True)


def compile_walk(root, scratch):
    only_source = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    shutil.copytree(root / "fixturesmith", scratch / "fixturesmith", ignore=only_source)
    source = (root / FOLDER / "walk.py").read_bytes().replace(b"\r\n", b"\n")
    copy = FOLDER / f"walk_{zlib.crc32(source):08x}.py"
    (scratch / copy).write_bytes(source)
    options = ["--follow-imports=skip", "--ignore-missing-imports", "--no-site-packages"]
    command = [sys.executable, "-m", "mypyc", *options, copy.as_posix()]
    if subprocess.run(command, cwd=scratch, capture_output=True).returncode:
        return []
    return [p for p in (scratch / FOLDER).iterdir() if p.name.endswith(tuple(EXTENSION_SUFFIXES))]
