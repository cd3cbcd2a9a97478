"""How a command's `--help` looks."""

from collections import defaultdict
from typing import Any

from typer.core import TyperCommand


class PlainHelpCommand(TyperCommand):
    """Help with the flags in sections, and without Typer's Python types and range checks."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(_usage(each) for each in self.params if _is_argument(each))]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections = defaultdict(list)
        for parameter in (*self.params, self.get_help_option(ctx)):
            sections[_section(parameter)].append((_name(parameter), _explanation(parameter)))
        for title, entries in sections.items():
            with formatter.section(title):
                formatter.write_dl(entries, col_max=24)


def _is_argument(parameter: Any) -> bool:
    return bool(parameter.param_type_name == "argument")


def _usage(argument: Any) -> str:
    name = argument.metavar + ("..." if argument.nargs == -1 else "")
    return str(name) if argument.required else f"[{name}]"


def _section(parameter: Any) -> str:
    return "Arguments" if _is_argument(parameter) else parameter.rich_help_panel or "Options"


def _name(parameter: Any) -> str:
    if _is_argument(parameter):
        return str(parameter.metavar)
    flags = ", ".join([*sorted(parameter.opts, key=len), *parameter.secondary_opts])
    return flags if parameter.is_flag else f"{flags} {parameter.metavar}"


def _explanation(parameter: Any) -> str:
    text: str = parameter.help
    if parameter.required and not _is_argument(parameter):
        return f"{text} Required."
    if parameter.show_default and parameter.default:
        return f"{text.removesuffix('.')} (default: {parameter.default})."
    return text
