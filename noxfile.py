"""Development tasks. `nox` alone runs everything that CI runs."""

import os
import shutil
import tempfile
from pathlib import Path
from subprocess import run

import nox

nox.options.sessions = ["ci"]
# The tests start hundreds of interpreters, which should not each compile the sources.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
PROJECT = nox.project.load_toml("pyproject.toml")


def install(session: nox.Session, *groups: str) -> None:
    session.install("-e", ".", *nox.project.dependency_groups(PROJECT, *groups))


def run_linters(session: nox.Session) -> None:
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports")


def run_tests(session: nox.Session, *defaults: str) -> None:
    session.run("pytest", "-n", "auto", "--dist", "worksteal", *(session.posargs or defaults))


@nox.session
def ci(session: nox.Session) -> None:
    """Run the linters, then the tests."""
    install(session, "lint", "test")
    run_linters(session)
    run_tests(session)


@nox.session
def coverage(session: nox.Session) -> None:
    """Run the tests, which must cover 95% of lines and branches. Tracing doubles their time."""
    install(session, "test")
    run_tests(session, "--cov", "--cov-fail-under=95")


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, types and the import contracts."""
    install(session, "lint", "test")
    run_linters(session)


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests alone."""
    install(session, "test")
    run_tests(session)


@nox.session(python="3.11")
def lowest(session: nox.Session) -> None:
    """Run the tests on the lowest declared version of each dependency."""
    declared = *PROJECT["project"]["dependencies"], *nox.project.dependency_groups(PROJECT, "test")
    session.install("-e", ".", *(each.replace(">=", "==") for each in declared))
    run_tests(session)


def newest_python() -> str | None:
    found = filter(None, (shutil.which(f"python3.{minor}") for minor in range(30, 10, -1)))
    # A version manager may leave a launcher on the path that does not start.
    working = (each for each in found if not run([each, "-V"], capture_output=True).returncode)
    return next(working, None)


@nox.session(python=newest_python())
def newest(session: nox.Session) -> None:
    """Run the tests on the newest Python on the path."""
    install(session, "test")
    run_tests(session)


@nox.session
def package(session: nox.Session) -> None:
    """Install the wheel, the sdist and a git URL outside the checkout, and sample a ledger."""
    root = Path.cwd()
    session.install("build")
    with tempfile.TemporaryDirectory() as scratch, session.chdir(scratch):
        session.run("python", "-m", "build", "--outdir", "dist", str(root), silent=True)
        [wheel], [sdist] = Path("dist").glob("*.whl"), Path("dist").glob("*.tar.gz")
        # The sdist goes in as on a machine with no compiler.
        sources = {str(wheel): {}, str(sdist): {"CC": "false"}, f"git+{root.as_uri()}": {}}
        for number, (source, variables) in enumerate(sources.items()):
            scripts = Path(scratch, f"env{number}", "Scripts" if os.name == "nt" else "bin")
            session.run("python", "-m", "venv", str(scripts.parent))
            pip = [str(scripts / "python"), "-m", "pip", "install", "--quiet", source]
            session.run(*pip, env=variables, external=True)
            command, fixture = str(scripts / "fixturesmith"), Path(f"out{number}", "posts.jsonl")
            ledger = str(root / "samples" / "posts.jsonl")
            session.run(command, "--version", external=True)
            session.run(command, "sample", ledger, "-o", str(fixture), external=True, silent=True)
            session.run(command, "shape", ledger, "--html", "page.html", external=True)
            if fixture.read_bytes() != (root / "tests" / "fixtures" / "posts.jsonl").read_bytes():
                session.error(f"{source} wrote another fixture")


@nox.session
@nox.parametrize(
    "script", ["sample", "fixture", "challenge", "check", "strategies", "mutate", "masking"]
)
def bench(session: nox.Session, script: str) -> None:
    """Measure beside the peers, for docs/benchmarks.md. Flags after `--` go to the script."""
    install(session, "bench")
    session.run("python", f"benchmarks/{script}.py", *session.posargs)


@nox.session
@nox.parametrize("target", ["csv", "json", "scanner", "path", "shape"])
def fuzz(session: nox.Session, target: str) -> None:
    """Fuzz a parser for a minute, or with the libFuzzer flags given after `--`."""
    session.install("-e", ".", "atheris")
    flags = session.posargs or ["-max_total_time=60"]
    session.run("python", "fuzz/run.py", target, str(session.cache_dir / "fuzz"), *flags)
