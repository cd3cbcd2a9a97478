"""What one pass keeps of a stretch of rows. Summaries of parts merge into that of the whole."""

from collections import Counter
from collections.abc import Mapping
from functools import cache

from fixturesmith._core import paths
from fixturesmith._core.errors import Error
from fixturesmith._infer.company import each_bit
from fixturesmith._infer.node import Node
from fixturesmith._infer.plan import Plan
from fixturesmith._ledger.records import Record

MOST_VARIANTS = 5_000
# An object with more keys than this is a map, whatever the first rows suggested.
MOST_KEYS = 2_500


class Crowded(Exception):
    """The object at the path `args[0]` turned out to be a map, so the pass must start again."""


class Summary:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.rows = 0
        self.nodes = {paths.ROOT: Node(paths.ROOT, 0, 0)}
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
            self.nodes[path] = Node(path, len(self.nodes), depth)
            self._check_limits(depth)
        return self.nodes[path]

    def _check_keys(self, node: Node) -> None:
        if len(node.children) > MOST_KEYS and node.path and node.path not in self.plan.records:
            raise Crowded(node.path)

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
        if self.too_many_variants or len(self.variant_rows) > MOST_VARIANTS:
            self.too_many_variants = True
            self.variant_counts, self.variant_rows = Counter(), {}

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
        own_bits: dict[int, int] = {}
        for path, theirs in later.nodes.items():
            ours = self._node(path, theirs.depth)
            own_bits |= {theirs.there: ours.there, theirs.filled: ours.filled}
            own_bits[theirs.nulled] = ours.nulled

        @cache
        def translate(signature: int) -> int:
            return sum(map(own_bits.__getitem__, each_bit(signature)))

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
