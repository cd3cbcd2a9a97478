"""Settings: `[tool.fixturesmith]`, then one ledger's own table, then flags."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from types import UnionType
from typing import Any, get_args, get_origin

from fixturesmith._core.errors import Error, did_you_mean

Overrides = Mapping[str, Any]


@dataclass(frozen=True)
class Settings:
    """Each attribute is a key in pyproject.toml and a flag, with dashes for underscores."""

    # Reading. None means "guess".
    input_format: str | None = None
    encoding: str | None = None
    delimiter: str | None = None
    header: bool | None = None
    title_lines: int | None = None
    footer_lines: int | None = None
    rows_at: str | None = None
    one_table: bool = False
    skip_bad: bool = False
    jobs: int | None = None
    scheduler: str | None = None
    # Limits.
    max_line_mb: int = 64
    max_depth: int = 100
    max_fields: int = 10_000
    max_expansion: int = 1_000
    # The shape.
    map: tuple[str, ...] = ()
    record: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    # Masking.
    keep: tuple[str, ...] = ()
    mask: tuple[str, ...] = ()
    mask_all: bool = False
    no_mask: bool = False
    # The strings in the rules at hand, which masking spares as it does those of the source.
    # Neither a key nor a flag.
    mentioned: tuple[str, ...] = ()
    # The fixture.
    rows: int | None = None
    verify: str | None = None
    # Challenging: the ids of the questions that are closed.
    settled: tuple[str, ...] = ()
    # Checking: the globs of the files that a shape judges; for each glob, the findings to ignore.
    paths: tuple[str, ...] = ()
    ignore: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def overridden(self, overrides: Overrides) -> "Settings":
        """Lists and tables add to what is there; any other value replaces it."""
        changes: dict[str, Any] = {}
        for key, value in overrides.items():
            if isinstance(value, list | tuple):
                changes[key] = (*getattr(self, key), *value)
            elif isinstance(value, Mapping):
                changes[key] = {**getattr(self, key), **{k: tuple(v) for k, v in value.items()}}
            elif value is not None:
                changes[key] = value
        return replace(self, **changes)


def project_root(start: Path | None = None) -> Path:
    """The nearest folder with a pyproject.toml or a .git, or else the current one."""
    start = (start or Path()).resolve()
    for folder in (start, *start.parents):
        if (folder / "pyproject.toml").is_file() or (folder / ".git").exists():
            return folder
    return Path.cwd()


def load_settings(ledger: str | None = None, start: Path | None = None) -> Settings:
    """The settings for the ledger with this NAME, in the project around `start`."""
    path = project_root(start) / "pyproject.toml"
    table = dict(_table(path))
    ledgers = table.pop("ledgers", {})
    if not isinstance(ledgers, dict) or not all(isinstance(t, dict) for t in ledgers.values()):
        raise _bad(path, "ledgers holds one table per ledger: [tool.fixturesmith.ledgers.NAME].")
    if any("ignore" in each for each in ledgers.values()):
        raise _bad(path, "ignore is about test files, so it belongs under [tool.fixturesmith].")
    own = {name: _checked(path, each) for name, each in ledgers.items()}
    return Settings().overridden(_checked(path, table)).overridden(_own_table(path, own, ledger))


def _own_table(path: Path, tables: Mapping[str, Overrides], ledger: str | None) -> Overrides:
    """A ledger's table. Windows and macOS open Posts.jsonl as posts.jsonl, so case may differ."""
    if ledger is None or ledger in tables:
        return tables.get(ledger or "", {})
    alike = [name for name in tables if name.casefold() == ledger.casefold()]
    if len(alike) > 1:
        raise _bad(path, f"ledgers {' and '.join(alike)} could both mean {ledger}. Rename one.")
    return tables[alike[0]] if alike else {}


def _table(path: Path) -> dict[str, Any]:
    try:
        tools = tomllib.loads(path.read_text("utf-8-sig")).get("tool", {})
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise _bad(path, f"can't be read: {error}.") from None
    table = tools.get("fixturesmith", {}) if isinstance(tools, dict) else {}
    if not isinstance(table, dict):
        raise _bad(path, "tool.fixturesmith must be a table.")
    return table


def _checked(path: Path, table: Mapping[str, Any]) -> Overrides:
    types = {each.name.replace("_", "-"): each.type for each in fields(Settings)}
    del types["scheduler"]  # only a flag may cause network use
    del types["mentioned"]
    for key, value in table.items():
        if key not in types:
            raise _bad(path, f"{key} is not a fixturesmith setting.{did_you_mean(key, types)}")
        if wanted := _unmet(types[key], value, least=0 if key.endswith("-lines") else 1):
            raise _bad(path, f"{key} must be {wanted}, not {value!r}.")
    return {key.replace("-", "_"): value for key, value in table.items()}


def _unmet(kind: Any, value: Any, least: int) -> str | None:
    """What a value of this kind looks like, if `value` is not one."""
    if isinstance(kind, UnionType):
        kind = get_args(kind)[0]
    if get_origin(kind) is tuple:
        return None if _is_strings(value) else "a list of strings"
    if get_origin(kind) is Mapping:
        fits = isinstance(value, dict) and all(map(_is_strings, value.values()))
        return None if fits else "a table of lists of strings"
    if type(value) is kind and (kind is not int or value >= least):
        return None
    return {bool: "true or false", int: f"a whole number from {least}", str: "a string"}[kind]


def _is_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)


def _bad(path: Path, problem: str) -> Error:
    return Error("bad-settings", f"{path}: {problem}")
