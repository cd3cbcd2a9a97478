"""What one pass over a ledger set aside or read loosely, in bounded memory."""

from collections import Counter

from fixturesmith._core.words import counted
from fixturesmith._ledger.files.text_file import TextFile
from fixturesmith._ledger.records import Skip

MAX_LISTED = 1_000
HALF_WRITTEN = "the last line is half-written"


class ReadLog:
    """The lines set aside, and remarks on rows. The logs of consecutive parts add up."""

    def __init__(self) -> None:
        self.skip_count = 0
        self.broken_count = 0
        self.first_broken: Skip | None = None
        self._skips: list[Skip] = []
        self._remark_counts: Counter[str] = Counter()
        self._remark_places: dict[str, tuple[int, int, str]] = {}

    def skip(self, skip: Skip, *, broken: bool = False) -> None:
        self.skip_count += 1
        if len(self._skips) <= MAX_LISTED:
            self._skips.append(skip)
        if broken:
            self.broken_count += 1
            self.first_broken = self.first_broken or skip

    def remark(self, file: int, name: str, line: int, text: str) -> None:
        """Say something of a row that is kept. Equal texts are counted, not repeated."""
        self._remark_counts[text] += 1
        self._remark_places.setdefault(text, (file, line, name))

    def extend(self, later: "ReadLog") -> None:
        self.skip_count += later.skip_count
        self.broken_count += later.broken_count
        self.first_broken = self.first_broken or later.first_broken
        self._skips = (self._skips + later._skips)[: MAX_LISTED + 1]
        self._remark_counts += later._remark_counts
        self._remark_places = later._remark_places | self._remark_places

    def skips(self) -> list[Skip]:
        """The lines set aside. Past MAX_LISTED, one last entry stands for all the rest."""
        if self.skip_count <= MAX_LISTED + 1:
            return list(self._skips)
        *listed, last = self._skips
        rest = counted(self.skip_count - len(self._skips), "later line")
        return [*listed, Skip(last.file, last.line, f"{last.reason}; {rest} set aside, not listed")]

    def remarks(self) -> list[str]:
        sentences = []
        for (_, line, name), text in sorted((at, t) for t, at in self._remark_places.items()):
            later = self._remark_counts[text] - 1
            others = f" and {counted(later, 'later row')}" if later else ""
            sentences.append(f"{name}:{line}{others}: {text}")
        return sentences


class Reporter:
    """Takes what a parser finds in one file to the log, or stops the pass."""

    def __init__(self, file: TextFile, log: ReadLog) -> None:
        self._file = file
        self._log = log

    def skip(self, line: int, reason: str, *, broken: bool = False) -> None:
        self._log.skip(Skip(self._file.snapshot.name, line, reason), broken=broken)

    def remark(self, line: int, text: str) -> None:
        self._log.remark(self._file.index, self._file.snapshot.name, line, text)

    def broken(self, line: int, reason: str, advice: str = "", code: str = "broken-line") -> None:
        if not self._file.settings.skip_bad:
            advice = f"{advice} --skip-bad sets such lines aside.".lstrip()
            raise self._file.error(code, line, f"{reason}. {advice}")
        self.skip(line, reason, broken=True)

    def undecodable(self, line: int) -> None:
        reason = f"not valid {self._file.encoding.name}"
        self.broken(line, reason, "Name the file's --encoding.", "bad-encoding")
