"""A rule made from another by a few lines of Python, which a generated test repeats."""

from collections.abc import Sequence
from dataclasses import replace
from string import Template
from textwrap import indent
from typing import Any

from fixturesmith._rules.rule import Rule


def wrapped(rule: Rule, name: str, body: Sequence[str], imports: Sequence[str] = ()) -> Rule:
    """The rule as a function of `ledger`. In the lines of its `body`, `$rule` is the old one."""
    template = Template(f"def {name}(ledger):\n" + indent("\n".join(body), "    "))
    namespace: dict[str, Any] = {"inner": rule.function}
    source = "\n".join([*imports, template.safe_substitute(rule="inner")])
    exec(compile(source, "<wrapper>", "exec"), namespace)
    definition = (*imports, *rule.definition, template.safe_substitute(rule=rule.reference))
    return replace(rule, function=namespace[name], definition=definition, reference=name)
