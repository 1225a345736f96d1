"""Grouping and graph traversal."""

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
    starts: Iterable[V], edges: Callable[[V], Iterable[V]], limit: int | None = None
) -> list[V]:
    """Return the start nodes and all nodes reachable from them, in breadth-first order."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for node in found:
        for other in islice(edges(node), limit):
            if len(found) == limit:
                return found
            if other not in seen:
                seen.add(other)
                found.append(other)
    return found


def reach_back(ends: Iterable[V], edges: Iterable[tuple[V, V]]) -> set[V]:
    """Return the end nodes and all nodes from which they can be reached."""
    return set(reach(ends, grouped((end, start) for start, end in edges).__getitem__))


def cycles(graph: Mapping[V, list[V]]) -> Iterator[list[V]]:
    """Yield the strongly connected components that have a cycle (Kosaraju's algorithm)."""
    finished, pending = [], set()
    stack = [(node, False) for node in graph]
    while stack:
        node, is_done = stack.pop()
        if is_done:
            finished.append(node)
        elif node in graph and node not in pending:
            pending.add(node)
            stack += [(node, True), *((after, False) for after in graph[node])]
    predecessors = grouped((after, node) for node in graph for after in graph[node])
    for start in filter(pending.__contains__, reversed(finished)):
        group = reach([start], lambda node: pending.intersection(predecessors[node]))
        pending.difference_update(group)
        if len(group) > 1 or start in graph[start]:
            yield group
