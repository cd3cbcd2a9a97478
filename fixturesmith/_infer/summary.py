"""What one pass keeps of a stretch of rows. Summaries of parts merge into that of the whole."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from operator import itemgetter

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._fields.cooccurrence import places_of
from fixturesmith._fields.node import Node
from fixturesmith._infer.plan import Plan
from fixturesmith._ledger.records import Record

MAX_VARIANTS = 5_000
# An object with more keys than this is a map, whatever the first rows suggested.
MAX_KEYS = 2_500
# Variants times fields.
_MAX_VARIETY = 1_000_000


class Crowded(Exception):
    """The object at the path `args[0]` turned out to be a map, so the pass must start again."""


class TooVaried(Exception):
    """Counting pairs of fields would fill the memory, so the pass must start again without."""


class Summary:
    """A `Node` for each field, the counts of the variants, and the rows worth keeping."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.rows = 0
        self.nodes = {paths.ROOT: Node(paths.ROOT, 0, 0, plan.is_approximate)}
        # Every CSV column, also those that have no value and so no node.
        self.headers: dict[str, None] = {}
        # By signature. Both are emptied for good once there are too many variants.
        self.variant_counts: Counter[int] = Counter()
        self.variant_rows: dict[int, int] = {}
        self.too_many_variants = False
        # The features seen on each day.
        self.days: dict[str, int] = {}
        # The rows that are the first to show something, by number.
        self.records: dict[int, Record] = {}

    def child(self, parent: Node, step: paths.Step) -> Node:
        if step not in parent.children:
            parent.children[step] = paths.child(parent.path, step)
            self._check_keys(parent)
        return self._node(parent.children[step], parent.depth + 1)

    def _node(self, path: str, depth: int) -> Node:
        if path not in self.nodes:
            self.nodes[path] = Node(path, len(self.nodes), depth, self.plan.is_approximate)
            self._check_limits(depth)
            self._check_variety()
        return self.nodes[path]

    def _check_keys(self, node: Node) -> None:
        if len(node.children) > MAX_KEYS and node.path and node.path not in self.plan.records:
            raise Crowded(node.path)

    def _check_variety(self) -> None:
        # Both numbers only grow, so the outcome is the same however the ledger is split.
        variants = MAX_VARIANTS if self.too_many_variants else len(self.variant_rows)
        if variants * len(self.nodes) > _MAX_VARIETY and not self.plan.is_approximate:
            raise TooVaried

    def _check_limits(self, depth: int) -> None:
        plan = self.plan
        if depth > plan.max_depth:
            raise Error(
                "too-deep",
                f"{plan.ledger}: a row nests deeper than the limit of {plan.max_depth} levels. "
                "Raise it with --max-depth.",
            )
        if len(self.nodes) - 1 > plan.max_fields:
            raise Error(
                "too-many-fields",
                f"{plan.ledger}: more than the limit of {plan.max_fields:,} fields. Raise it with "
                "--max-fields or, if an object's keys are data, name it with --map.",
            )

    def count_variants(self, counts: Mapping[int, int], first_rows: Mapping[int, int]) -> None:
        self.variant_counts.update(counts)
        self.variant_rows.update(first_rows)
        if self.too_many_variants or len(self.variant_rows) > MAX_VARIANTS:
            self.too_many_variants = True
            self.variant_counts, self.variant_rows = Counter(), {}
        self._check_variety()

    def forget_spare_records(self) -> None:
        wanted = set(self.variant_rows.values())
        for node in self.nodes.values():
            wanted.update(node.rows_to_keep())
        self.records = {row: record for row, record in self.records.items() if row in wanted}

    def absorb(self, later: "Summary") -> None:
        """Take in the summary of the rows that come next. It is used up."""
        if not later.rows:
            return
        # Each summary numbers its features in the order in which it met them.
        ours = [self._node(path, theirs.depth) for path, theirs in later.nodes.items()]
        bits = (bit for node in ours for bit in (node.there, node.filled, node.nulled))
        translate = _translator([bit.bit_length() - 1 for bit in bits])
        for path, theirs in later.nodes.items():
            self.nodes[path].absorb(theirs, self.rows, translate)
            self._check_keys(self.nodes[path])
        self.too_many_variants |= later.too_many_variants
        first_rows = {translate(sign): row + self.rows for sign, row in later.variant_rows.items()}
        counts = Counter({translate(sign): n for sign, n in later.variant_counts.items()})
        self.count_variants(counts, first_rows | self.variant_rows)
        for day, features in later.days.items():
            self.days[day] = self.days.get(day, 0) | translate(features)
        self.records |= {row + self.rows: record for row, record in later.records.items()}
        self.headers |= later.headers
        self.rows += later.rows
        self.forget_spare_records()


def _translator(places: list[int]) -> Callable[[int], int]:
    """A function that moves bit n to `places[n]`."""
    sources = {place: source for source, place in enumerate(places)}
    shuffle = itemgetter(*(sources.get(place, -1) for place in range(max(places), -1, -1)))

    @lru_cache(maxsize=1 << 14)
    def translate(bits: int) -> int:
        if 10 * bits.bit_count() < len(places):
            return sum(1 << places[source] for source in places_of(bits))
        digits = f"{bits:0{len(places) + 1}b}"[::-1]
        return int("".join(shuffle(digits)), 2)

    return translate
