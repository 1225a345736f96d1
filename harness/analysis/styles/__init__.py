"""The rules of each shipped style, in a file that is named after its variant."""

from importlib import import_module

from ...core.catalog import SHIPPED
from ..rule import Style

STYLES = {
    name: Style(name, import_module(f".{name}", __package__).RULES) for name in SHIPPED
}
