"""Fuzz one target with atheris: run.py csv|json|scanner|path|shape FOLDER [LIBFUZZER FLAG...].

The corpus and any failing input stay in FOLDER.
"""

import gzip
import os
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["fixturesmith"]):
    from targets import FAMILIAR, TARGETS

    from fixturesmith import Error

    # These are otherwise imported on first use, too late to be instrumented.
    for late in ("_ledger.files.code_pages", "_ledger.json.stream", "_shape.builder"):
        import_module(f"fixturesmith.{late}")

SAMPLES = Path(__file__).resolve().parent.parent / "samples"
TABLES = (
    'Statement\nAccount:;12\n\nday;payee;;sum\n2026-01-02;"Café\n""A""";;1,5\nTotal;;;1,5\n',
    "sep=,\r1, 2\r" + "3, x\r" * 50,
)
DOCUMENTS = (
    '{"a": [1e999, NaN, {"b": "é\\ud83d"}], "a": null}\r\n\n{"a": tr',
    '[\n  {"a": "東京"},\n  {"a": [true]}\n]\n',
)


def seeds(target: str) -> list[bytes]:
    if target == "scanner":
        return [FAMILIAR]
    if target == "path":
        return [b'items[].labels.*."a.b\\u00e9".stats().n']
    if target == "shape":
        Path("few.jsonl").write_text(_start_of("posts.jsonl"), encoding="utf-8")
        sample = ["sample", "few.jsonl", "-o", "seed.jsonl", "--force"]
        subprocess.run([sys.executable, "-m", "fixturesmith", *sample], check=True)
        return [Path("seed.shape.json").read_bytes()]
    texts = [*TABLES, _start_of("bank.csv")] if target == "csv" else DOCUMENTS
    encodings = ("utf-8", "utf-16", "cp1252", "cp932")
    files = [text.encode(encoding, "replace") for text in texts for encoding in encodings]
    # The first byte picks the settings.
    return [b"\1" + file for file in (*files, gzip.compress(files[0]))]


def _start_of(sample: str) -> str:
    return "".join((SAMPLES / sample).read_text("utf-8").splitlines(keepends=True)[:6])


def main() -> None:
    _, target, folder, *flags = sys.argv
    corpus = Path(folder, target).resolve()
    corpus.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    for number, seed in enumerate(seeds(target)):
        (corpus / f"seed-{number}").write_bytes(seed)

    def try_one(data: bytes) -> None:
        with suppress(Error):
            TARGETS[target](data)

    atheris.Setup([sys.argv[0], str(corpus), "-timeout=20", *flags], try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
