"""One sentence for a row's faults of one kind: what is wrong, the evidence, the next step."""

from collections.abc import Sequence

from fixturesmith._check import findings
from fixturesmith._check.faults import Fault
from fixturesmith._core import paths
from fixturesmith._core.errors import near_match
from fixturesmith._core.rows import TYPE_NAMES, to_json
from fixturesmith._core.words import listed, with_article
from fixturesmith._invariants.invariant import show_value
from fixturesmith._judge.rows import Violation
from fixturesmith._ledger.positions import HOLE


def describe(faults: Sequence[Fault], *, suggest_fix: bool) -> str:
    """`faults` share a row and a code, and the most telling comes first."""
    if faults[0].code == findings.THIN_ROW:
        fixable = suggest_fix and any(fault.is_fixable for fault in faults)
        message = _thin(faults) + (" Run `fixturesmith check --fix`." if fixable else "")
    else:
        sentences = list(dict.fromkeys(map(_SENTENCES[faults[0].code], faults)))
        more = f"; and {len(sentences) - 3} more" if len(sentences) > 3 else ""
        message = "; ".join(sentences[:3]) + more
        message += "" if message.endswith("?") else "."
    first = faults[0].violation
    if first.invariant.support < findings.FEW_ROWS:
        # One line of `allow` covers one field.
        legal = f"{first.path} is optional here" if first.missing else "such a row is legal"
        message += f" If {legal}, set allow = [{to_json(first.allow)}]."
    elif faults[0].code == findings.WRONG_TYPE and first.value is None:
        message += f" Give it a value or, if null is legal, set allow = [{to_json(first.allow)}]."
    elif faults[0].code == findings.WRONG_TYPE:
        message += " Write it as the ledger does."
    elif faults[0].code == findings.UNSEEN_VALUE and not message.endswith("?"):
        message += f" Use a real value or, if it is legal, set allow = [{to_json(first.allow)}]."
    return message.replace(HOLE, "...")


def _thin(faults: Sequence[Fault]) -> str:
    first = faults[0].violation
    invariant = first.invariant
    lacking = list(dict.fromkeys(each.violation.path for each in faults))
    evidence = f"{invariant.support:,} of {invariant.of:,} real rows"
    named = [first.path]
    if invariant.when is None:
        named = [path for path in lacking if paths.parent(path) == paths.parent(first.path)]
        lead = f"lacks {listed(named)} (all {_support(first)} have {'them' if named[1:] else 'it'})"
    elif first.missing:
        lead = f"{invariant.when} without {first.path} ({evidence} have both)"
    else:
        lead = f"{invariant.when} with a null {first.path} ({evidence} have a value)"
    others = [path for path in lacking if path not in named]
    return lead + (f"; also lacks {listed(others)}." if others else ".")


def _support(violation: Violation) -> str:
    holder = paths.parent(violation.path)
    return f"{violation.invariant.support:,} real {f'{holder} objects' if holder else 'rows'}"


def _unknown_field(fault: Fault) -> str:
    sentence = f"{fault.violation.path} is in none of {_support(fault.violation)}"
    return sentence + (f"; did you mean {fault.meant}?" if fault.meant else "")


def _wrong_type(fault: Fault) -> str:
    violation = fault.violation
    field = fault.fake.shape.fields[violation.path]
    written = TYPE_NAMES[type(violation.value)]
    return (
        f"{field.path} is {_type_in_words(written)}, but it is "
        f"{' or '.join(map(_type_in_words, field.types))} in all {field.count:,} real values"
    )


def _type_in_words(kind: str) -> str:
    return kind if kind == "null" else with_article(kind)


def _unseen_value(fault: Fault) -> str:
    violation = fault.violation
    field = fault.fake.shape.fields[violation.path]
    seen, written = [show_value(value) for value, _ in field.values], show_value(violation.value)
    match = near_match(written, seen) if isinstance(violation.value, str) else None
    sentence = (
        f"{field.path}={written} is in none of {field.count:,} real rows, which have {listed(seen)}"
    )
    return sentence + (f"; did you mean {match}?" if match else "")


def _unseen_combination(fault: Fault) -> str:
    invariant = fault.violation.invariant
    return (
        f"{fault.violation.allow}, but {invariant} ({invariant.support:,} of {invariant.of:,} rows)"
    )


_SENTENCES = {
    findings.UNKNOWN_FIELD: _unknown_field,
    findings.WRONG_TYPE: _wrong_type,
    findings.UNSEEN_VALUE: _unseen_value,
    findings.UNSEEN_COMBINATION: _unseen_combination,
}
