"""The shape file: versioned JSON with one field, invariant or example on each line."""

import dataclasses
import hashlib
import json
from os import PathLike
from pathlib import Path
from typing import Any

from fixturesmith._core.errors import Error
from fixturesmith._core.rows import to_json
from fixturesmith._core.settings import load_settings
from fixturesmith._fields.field import Field, Variant, in_row_order
from fixturesmith._invariants.kinds import invariant_from_json
from fixturesmith._ledger.records import Skip
from fixturesmith._shape.model import Shape
from fixturesmith._shape.traits import StoredTrait

FORMAT = "fixturesmith-shape"
# Version 2 adds relations, traits and `reading`. A file of version 1 is one that has none of them.
VERSION = 2
SUFFIX = ".shape.json"

Document = dict[str, Any]
_REMAKE = "Restore it from git, or make it again with `fixturesmith sample LEDGER --force`."
_FIELD_DEFAULTS = {each.name: each.default for each in dataclasses.fields(Field)}


def is_shape_file(path: str | PathLike[str]) -> bool:
    """Whether a SOURCE is a shape file rather than a ledger."""
    path = Path(path)
    if path.name.endswith(SUFFIX):
        return True
    if path.suffix != ".json" or not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return f'"format": "{FORMAT}"'.encode() in file.read(80)
    except OSError:
        return False  # the ledger reader says why


def read_shape(path: Path) -> Shape:
    """The shape in a file, with the `allow` setting of the project that holds it."""
    document = read_document(path)
    try:
        shape = _from_document(document)
        if not is_untouched(document):
            from fixturesmith._shape.validation import check_references

            check_references(shape)
    except Error as error:
        raise damaged(path, error.message) from None
    return dataclasses.replace(shape, allow=load_settings(shape.name, path.parent).allow)


def read_document(path: Path) -> Document:
    """The content of a shape file, known to fit the format."""
    try:
        document = json.loads(path.read_bytes())
    except OSError as error:
        message = f"{path}: {error.strerror}. `fixturesmith sample LEDGER` writes a shape file."
        raise Error("no-shape", message) from None
    except json.JSONDecodeError as error:
        conflict = "\n<<<<<<< " in error.doc
        cause = "it holds a merge conflict" if conflict else f"it is not JSON: {error.msg}"
        raise damaged(f"{path}:{error.lineno}", cause) from None
    except (ValueError, RecursionError):
        raise damaged(path, "it is not JSON text") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise damaged(path, f'it lacks "format": "{FORMAT}"')
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        raise Error(
            "newer-shape",
            f"{path}: this shape file has format version {version}, and this fixturesmith reads up "
            f"to {VERSION}. Upgrade fixturesmith.",
        )
    # jsonschema is slow to import, and a file that is as it was written needs no check.
    if not is_untouched(document):
        from fixturesmith._shape.validation import first_fault

        if fault := first_fault(document):
            raise damaged(path, fault)
    return document


def damaged(place: Path | str, cause: str) -> Error:
    return Error("damaged-shape", f"{place}: damaged shape file: {cause.rstrip('.')}. {_REMAKE}")


def is_untouched(document: Document) -> bool:
    """Whether the content is as fixturesmith wrote it. Formatting does not count."""
    return document.get("checksum") == _checksum(document)


def _checksum(document: Document) -> str:
    content = {key: value for key, value in document.items() if key != "checksum"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def encode_shape(shape: Shape, fixtures: dict[str, str]) -> bytes:
    """The shape file. `fixtures` has the checksum of each fixture written with it, by name."""
    document: Document = {
        "format": FORMAT,
        "version": VERSION,
        "name": shape.name,
        "input_format": shape.kind,
        **({"reading": dict(shape.reading)} if shape.reading else {}),
        "rows": shape.rows,
        "clock": shape.clock,
        "fixtures": dict(sorted(fixtures.items())),
        "notes": list(shape.notes),
        "skipped": [dataclasses.asdict(skip) for skip in shape.skipped],
        "fields": [_without_defaults(shape.fields[path]) for path in sorted(shape.fields)],
        "invariants": [invariant.to_json() for invariant in shape.invariants],
        "traits": [trait.to_json() for trait in shape.traits],
        "variants": [dataclasses.asdict(variant) for variant in shape.variants],
        "examples": list(shape.examples),
    }
    document["checksum"] = _checksum(document)
    entries = (f"  {to_json(key)}: {_lines(value)}" for key, value in document.items())
    return ("{\n" + ",\n".join(entries) + "\n}\n").encode()


def _lines(value: Any) -> str:
    if not isinstance(value, list) or not value:
        return to_json(value)
    return "[\n" + ",\n".join(f"    {to_json(item)}" for item in value) + "\n  ]"


def _without_defaults(field: Field) -> Document:
    return {key: value for key, value in vars(field).items() if value != _FIELD_DEFAULTS[key]}


def _from_document(document: Document) -> Shape:
    fields = []
    for field in document["fields"]:
        values = tuple(map(tuple, field.get("values", ())))
        fields.append(Field(**field | {"values": values}))
    return Shape(
        name=document["name"],
        kind=document["input_format"],
        rows=document["rows"],
        fields=in_row_order(fields, document["examples"]),
        invariants=tuple(map(invariant_from_json, document["invariants"])),
        variants=tuple(Variant(**each) for each in document["variants"]),
        examples=tuple(document["examples"]),
        traits=tuple(map(StoredTrait.from_json, document.get("traits", ()))),
        reading=document.get("reading", {}),
        clock=document["clock"],
        skipped=tuple(Skip(**each) for each in document["skipped"]),
        notes=tuple(document["notes"]),
    )
