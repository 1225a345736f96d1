"""Grouping things, and following them from one to the next."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


def grouped(pairs: Iterable[tuple[K, V]]) -> defaultdict[K, list[V]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return groups


def reach(
    starts: Iterable[V], after: Callable[[V], Iterable[V]], most: int | None = None
) -> list[V]:
    """The starts and all that they lead to, the nearest first."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for other in islice(after(node), most):
            if len(found) == most:
                return found
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def reach_back(ends: Iterable[V], edges: Iterable[tuple[V, V]]) -> set[V]:
    """The ends and all that leads to them."""
    return set(reach(ends, grouped((end, start) for start, end in edges).__getitem__))


def cycles(graph: Mapping[V, list[V]]) -> Iterator[list[V]]:
    """The groups whose members all lead to each other, by Kosaraju's algorithm."""
    finished, left = [], set()
    stack = [(node, False) for node in graph]
    while stack:
        node, is_done = stack.pop()
        if is_done:
            finished.append(node)
        elif node in graph and node not in left:
            left.add(node)
            stack += [(node, True), *((after, False) for after in graph[node])]
    before = grouped((after, node) for node in graph for after in graph[node])
    for start in filter(left.__contains__, reversed(finished)):
        group = reach([start], lambda node: left.intersection(before[node]))
        left.difference_update(group)
        if len(group) > 1 or start in graph[start]:
            yield group
