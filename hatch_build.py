"""Compiles a copy of the walk with mypyc. Where that fails, the plain Python one is used."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zlib
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDER = Path("fixturesmith", "_infer")
OPTIONS = ["--follow-imports=skip", "--ignore-missing-imports", "--no-site-packages"]
SETUP = """\
import sys, setuptools, mypyc.build
modules = mypyc.build.mypycify(sys.argv[2:], group_name=sys.argv[1], debug_level="0")
setuptools.setup(ext_modules=modules, packages=[], script_args=["build_ext", "--inplace"])
"""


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
                target = Path(self.root, library.relative_to(self.scratch))
                target.parent.mkdir(exist_ok=True)
                # Its name follows from the source, and a running process may have it open.
                if not target.exists():
                    # Another install, or an import, must never meet half a library.
                    partial = target.with_name(f"{self.scratch.name}{target.suffix}")
                    shutil.copy(library, partial)
                    with suppress(PermissionError):  # Windows, if another install was first
                        partial.replace(target)
                    partial.unlink(missing_ok=True)
        else:
            build_data["force_include"] |= {
                str(library): library.relative_to(self.scratch).as_posix() for library in libraries
            }
            build_data |= {"infer_tag": True, "pure_python": False}

    def finalize(self, version, build_data, artifact_path):
        shutil.rmtree(self.scratch, ignore_errors=True)


def compile_walk(root, scratch):
    only_source = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
    shutil.copytree(root / "fixturesmith", scratch / "fixturesmith", ignore=only_source)
    files = sorted((root / FOLDER / "walk").glob("*.py"))
    source = b"".join(map(Path.read_bytes, files)).replace(b"\r\n", b"\n")
    copy = FOLDER / f"walk_{zlib.crc32(source):08x}"
    (scratch / FOLDER / "walk").rename(scratch / copy)
    modules = [(copy / file.name).as_posix() for file in files if file.stem != "__init__"]
    command = [sys.executable, "-c", SETUP, ".".join([*copy.parts, "shared"]), *OPTIONS, *modules]
    environment = dict(os.environ)
    if sys.platform == "linux":
        # Otherwise every call within the library goes through a table, and none is inlined.
        flags = environment.get("CFLAGS", sysconfig.get_config_var("CFLAGS") or "")
        environment["CFLAGS"] = f"{flags} -fvisibility=hidden -fno-plt -finline-limit=1500"
    if subprocess.run(command, cwd=scratch, env=environment, capture_output=True).returncode:
        return []
    return [p for p in (scratch / copy).iterdir() if p.name.endswith(tuple(EXTENSION_SUFFIXES))]
