"""Where a fixture and its shape file go, and what they may replace."""

import hashlib
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from fixturesmith._core.errors import Error
from fixturesmith._core.files import write_atomically
from fixturesmith._ledger.formats import check_output_suffix
from fixturesmith._ledger.ledger import FileLedger
from fixturesmith._mask.report import MaskReport
from fixturesmith._shape.file import SUFFIX, Document, encode_shape, is_untouched, read_document
from fixturesmith._shape.model import Shape

_DEFAULT_FOLDER = Path("tests", "fixtures")


class Output(NamedTuple):
    fixture: Path
    shape: Path


def plan_output(ledger: FileLedger, given: Path | None) -> Output:
    """The two paths, checked before the long work starts."""
    fixture = given or _DEFAULT_FOLDER
    if given is None or given.is_dir():
        if ledger.paths[0] == Path("-"):
            raise Error("usage", "standard input has no name. Name the fixture with -o FILE.")
        fixture /= ledger.name + ledger.suffix
    check_output_suffix(fixture, ledger.kind, "fixture")
    output = Output(fixture, fixture.with_name(fixture.stem + SUFFIX))
    for path in output:
        if ledger.has_file(path):
            raise Error("would-overwrite", f"{path} is the ledger itself. Use another -o FILE.")
    return output


def write_output(output: Output, content: bytes, shape: Shape, *, force: bool) -> None:
    shape_content = encode_shape(shape, {output.fixture.name: fixture_checksum(content)})
    if not force:
        earlier = _earlier_shape(output.shape, shape)
        _check_fixture(
            output.fixture, [fixture_checksum(content), *earlier.get("fixtures", {}).values()]
        )
    write_atomically({output.fixture: content, output.shape: shape_content})


def join_warning(output: Output, report: MaskReport) -> list[str]:
    """A note if another ledger's fixture lies beside this one, and could not be joined with it."""
    others = sorted(set(output.shape.parent.glob(f"*{SUFFIX}")) - {output.shape})
    if not others or report.keyed or not report.masked:
        return []
    return [
        f"Stand-ins here don't match those of {others[0].name.removesuffix(SUFFIX)}. "
        "To join the fixtures, sample both with FIXTURESMITH_MASK_KEY set."
    ]


def fixture_checksum(content: bytes) -> str:
    # Git changes line ends, and hooks trim the ends of lines and files. The NUL is UTF-16's.
    lines = (line.rstrip() for line in content.replace(b"\r\x00", b"").rstrip().splitlines())
    return _checksum(b"".join(line + b"\n" for line in lines))


def is_as_written(content: bytes, checksums: Collection[str]) -> bool:
    """Whether a fixture has one of these checksums. The first release's forgave only line ends."""
    as_released = (
        content.replace(b"\r\x00", b"").replace(b"\r", b"") if b"\n" in content else content
    )
    return fixture_checksum(content) in checksums or _checksum(as_released) in checksums


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _earlier_shape(path: Path, shape: Shape) -> Document:
    if not path.exists():
        return {}
    try:
        document = read_document(path)
    except Error as error:
        if error.code == "newer-shape":
            raise
        raise _refusal(path, "is not a shape file as fixturesmith wrote it") from None
    if not is_untouched(document):
        raise _refusal(path, "was edited")
    earlier = {field["path"] for field in document["fields"]}
    is_alike = 2 * len(earlier & shape.fields.keys()) >= min(len(earlier), len(shape.fields))
    if document["name"] != shape.name or not is_alike:
        how = "" if document["name"] != shape.name else ", with other fields"
        raise _refusal(path, f"came from another ledger ({document['name']}{how})")
    return document


def _check_fixture(path: Path, known: Sequence[str]) -> None:
    try:
        is_ours = not path.exists() or is_as_written(path.read_bytes(), known)
    except OSError as error:
        raise Error("cannot-write", f"{path}: can't replace it: {error.strerror}.") from None
    if not is_ours:
        raise _refusal(path, "was written or edited by someone else")


def _refusal(path: Path, cause: str) -> Error:
    return Error(
        "would-overwrite", f"{path} {cause}. Use another -o FILE, or replace it with --force."
    )
