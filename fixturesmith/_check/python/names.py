"""What the names in a test say about its values, when the code behind them is out of sight."""

import ast
import re

from fixturesmith._check.python.values import Dict, Role, Value, name_of, reachable

# Variables and parameters that hold what a test expects back.
RESULT = re.compile(r"(?i)(?:^|_)(?:expect|expected|exp|want|wanted|golden)(?:_|\d|$)")

# Variables and functions that hold part of a row, unless it is handed over as it is.
PART = re.compile(
    r"(?i)(?:^|_)(?:base|defaults?|common|overrides?|extras?|changes|patch|kwargs|template|partial"
    r"|body|request)$|^_*(?:base|default|common)_"
)

# Variables, parameters and keys that hold a query or facts about fields, wherever it goes.
ABOUT_FIELDS = re.compile(
    r"(?i)(?:^|_)(?:params|query|filters?|criteria|headers|schema|dtypes|mapping|aliases|renames?"
    r"|config|settings|options|limits|thresholds|tolerances|weights|widths"
    r"|map|columns|names|types|converters|parsers)$"
)

# Keywords whose value is a request, a query or an option.
OPTION = re.compile(
    r"(?:params|headers|json|body|cookies|query|query_string|where|filters?|match|extra|context"
    r"|columns|dtypes?|converters|kwargs|defaults|overrides|update|env|ids|reason|expected)$"
)

# Calls that compare their arguments with a result, or take patterns and options.
COMPARES = re.compile(
    r"assert[A-Z]|assert_(?:called|awaited|any_|has_|.*equal)"
    r"|(?:approx|call|snapshot|raises|warns|startswith|endswith|rename|astype|fillna|agg"
    r"|fixed_dictionaries|TypedDict|Counter|issubset|issuperset|equals|is_equal_to|DeepDiff)$"
)

# Calls that take a dict as the changes to a row, a query or a pattern, rather than as a row.
TAKES_PARTS = re.compile(
    r"(?i)_*(?:make|mk|build|create|new|fake|with|fill|complete|merged?|override|patch|update"
    r"|replace|filter|find|query|where|select|search|match|assert)(?:_|$)"
    r"|(?:\w+_)?(?:contains|matches|matching|subset|superset)(?:_|$)|has_entries$|(?-i:Is[A-Z])"
    r"|.*factory$|(?:row|ChainMap|get|post|put|delete)$"
)

# Calls that complete a row in place.
FILLS = re.compile(
    r"_*(?:fill|complete|enrich|stamp|populate|update|(?:add|apply|set)_defaults?)(?:_|$)"
)

# Calls that put rows into a file.
WRITES = re.compile(r"write|dump$")

# Calls that add one row to a ledger, and may stamp it with a time or an id.
LOGS = re.compile(r"_*(?:append|log|record|emit|add|insert|save|track|publish)(?:_|$)")

# Context managers inside which a row is meant to be rejected.
REJECTS = re.compile(r"raises$|assertRaises")


def is_expected_on_the_right(node: ast.Compare) -> bool:
    """As in `parse(text) == Event({...})`; not `1 == count(...)` or `count(a) == count(b)`."""
    left, right = node.left, node.comparators[0]
    is_result = isinstance(left, ast.Call | ast.Name | ast.Attribute | ast.Subscript)
    is_other = name_of(left) != name_of(right) and not RESULT.search(name_of(left))
    return isinstance(node.ops[0], ast.Eq) and is_result and is_other


def go_by_name(name: str, value: Value, source: ast.expr | ast.stmt) -> None:
    """Take the author's word for what the literals written in `source` are."""
    if RESULT.search(name):
        for each in reachable(value):
            if source.lineno <= each.node.lineno <= (source.end_lineno or 0):
                each.roles.add(Role.NEVER)
    elif isinstance(value, Dict) and ABOUT_FIELDS.search(name):
        value.roles.add(Role.NEVER)
    elif isinstance(value, Dict) and PART.search(name):
        value.roles.add(Role.PART)
