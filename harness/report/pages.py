"""Filling the HTML templates. Every value is escaped unless it is marked as HTML."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from .text import count, visible

PAGE_SIGNATURE = '<meta name="generator" content="hangman">'


def render(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader("harness.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"visible": visible, "counted": count}
    return environment.get_template(template).render(values)
