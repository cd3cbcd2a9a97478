"""The pytest plugin: it picks the tests, notes how they end and tells the recorder which runs."""

import importlib
import os
import sys
from collections.abc import Generator
from contextlib import nullcontext
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

import pytest

from fixturesmith._mutate.messages import SHARED, TestJob, TestReport
from fixturesmith._mutate.record.recorder import CallRecorder
from fixturesmith._mutate.workspace import Workspace

# Slow to import, and no different for being imported early.
_SLOW_LIBRARIES = ("numpy", "pandas", "scipy", "sklearn")


def preload() -> None:
    """Import what every run needs, but none of the user's plugins: pytest must load those."""
    from _pytest.config import default_plugins

    for name in default_plugins:
        importlib.import_module(f"_pytest.{name}")
    for name in ("pdb", "unittest"):
        importlib.import_module(name)


def run_tests(job: TestJob, workspace: Workspace) -> TestReport:
    # The tests import fixturesmith afresh, since it may be the very project under test.
    own = {name: sys.modules.pop(name) for name in [*sys.modules] if _is_own(name)}
    sys.path.insert(0, os.getcwd())  # noqa: PTH109 - as `python -m pytest` does
    sys.argv = ["pytest", *job.arguments]
    recorder = CallRecorder(workspace, job.record) if job.record else None
    with (
        workspace.progress.open("wb", buffering=0) if recorder else BytesIO() as progress,
        recorder.installed() if recorder else nullcontext(),
    ):
        plugin = _Plugin(job, recorder, progress)
        plugin.report.code = int(pytest.main(list(job.arguments), plugins=[plugin]))
    plugin.report.recording = recorder.finish() if recorder else None
    plugin.report.libraries = tuple(name for name in _SLOW_LIBRARIES if _is_real(name, workspace))
    sys.modules.update(own)
    return plugin.report


def _is_real(library: str, workspace: Workspace) -> bool:
    """Whether the tests imported the library itself, and no stub or mock of their own."""
    file = getattr(sys.modules.get(library), "__file__", None)
    return isinstance(file, str) and not workspace.holds(os.path.realpath(file))


def _is_own(module: str) -> bool:
    return module.partition(".")[0] == "fixturesmith"


class _Plugin:
    """Fills in a TestReport."""

    def __init__(self, job: TestJob, recorder: CallRecorder | None, progress: BinaryIO) -> None:
        self._job = job
        self._recorder = recorder
        self._progress = progress
        self._total = 0
        self.report = TestReport()

    @pytest.hookimpl(wrapper=True)
    def pytest_load_initial_conftests(self, early_config: pytest.Config) -> Generator[None]:
        # A coverage threshold would "kill" any mutant, since only some of the tests run.
        early_config.known_args_namespace.cov_source = []
        return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> Generator[None, Any, Any]:
        # The mutants run in parallel, so each one's tests stay in one process.
        if hasattr(config.option, "numprocesses"):
            config.option.numprocesses, config.option.dist, config.option.tx = 0, "no", []
        if self._job.stop_early:
            config.option.maxfail, config.option.tbstyle = 1, "no"
        config.option.basetemp = None
        return (yield)

    def pytest_ignore_collect(self, collection_path: Path, config: pytest.Config) -> bool | None:
        # Importing every test module can take longer than the few tests that are to run.
        name = os.path.relpath(collection_path, config.rootpath).replace(os.sep, "/")
        return True if name in self._job.ignore else None

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items[:] = [item for item in items if item.nodeid not in self._job.deselect]
        items.sort(key=lambda item: item.nodeid not in self._job.first)
        self._total = len(items)

    def pytest_runtest_logfinish(self) -> None:
        self._progress.seek(0)
        self._progress.write(f"{len(self.report.seconds)} {self._total}\n".encode())

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, Any]:
        if not self._recorder:
            return (yield)
        with self._recorder.during(item.nodeid):
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(self, fixturedef: pytest.FixtureDef[Any]) -> Generator[None, Any, Any]:
        if not self._recorder or fixturedef.scope == "function":
            return (yield)
        with self._recorder.during(SHARED):
            return (yield)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.report.failed[report.nodeid] = _error_line(report)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        seconds = self.report.seconds
        seconds[report.nodeid] = seconds.get(report.nodeid, 0) + report.duration
        # A test with subtests passes several times in a row.
        is_repeat = report.nodeid in self.report.passed[-1:]
        if report.failed:
            self.report.failed.setdefault(report.nodeid, _error_line(report))
        elif report.passed and report.when == "call" and not is_repeat:
            self.report.passed.append(report.nodeid)


def _error_line(report: pytest.CollectReport | pytest.TestReport) -> str:
    if crash := getattr(report.longrepr, "reprcrash", None):
        return str(crash.message).partition("\n")[0]
    return report.longreprtext.strip().rpartition("\n")[2].removeprefix("E").strip()
