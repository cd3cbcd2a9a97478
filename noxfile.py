"""Development tasks. `nox` alone runs everything that CI runs."""

import nox

nox.options.sessions = ["lint", "tests"]
PROJECT = nox.project.load_toml("pyproject.toml")


def install(session: nox.Session, *groups: str) -> None:
    session.install("-e", ".", *nox.project.dependency_groups(PROJECT, *groups))


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, types and the import contracts."""
    install(session, "lint", "test")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports")


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests."""
    install(session, "test")
    session.run("pytest", "-n", "auto", *session.posargs)


@nox.session
@nox.parametrize("target", ["csv", "json", "path", "shape"])
def fuzz(session: nox.Session, target: str) -> None:
    """Fuzz a parser for a minute, or with the libFuzzer flags given after `--`."""
    session.install("-e", ".", "atheris")
    flags = session.posargs or ["-max_total_time=60"]
    session.run("python", "fuzz/run.py", target, str(session.cache_dir / "fuzz"), *flags)
