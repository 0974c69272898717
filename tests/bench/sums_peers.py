"""igraph and NumPy on the indices of sums.cpp. Building the graph is not timed."""
import itertools
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import igraph
import numpy

from protocol import best_seconds, serve


def knight_graph(side: int) -> Any:
    squares = itertools.product(range(side), repeat=2)
    edges = [(y * side + x, (y + down) * side + x + right) for y, x in squares
             for right, down in ((-2, 1), (2, 1), (-1, 2), (1, 2))
             if 0 <= x + right < side and y + down < side]
    return igraph.Graph(n=side * side, edges=edges)


def pairs_by_distance(graph: Any) -> list[tuple[int, int]]:
    return [(int(low), count) for low, _, count in graph.path_length_hist().bins()]


def zagreb2(graph: Any) -> int:
    ends = numpy.array(graph.degree())[numpy.array(graph.get_edgelist())]
    return int(ends[:, 0] @ ends[:, 1])


def wiener(graph: Any) -> int:
    return sum(count * distance for distance, count in pairs_by_distance(graph))


def harary(graph: Any) -> Fraction:
    return sum((Fraction(count, distance) for distance, count in pairs_by_distance(graph)),
               Fraction())


def gutman(graph: Any) -> int:
    degrees = numpy.array(graph.degree())
    return int(degrees @ numpy.array(graph.distances()) @ degrees) // 2


def szeged(graph: Any) -> int:
    rows = numpy.array(graph.distances(), dtype=numpy.int8)
    return sum(numpy.count_nonzero(rows[u] < rows[v]) * numpy.count_nonzero(rows[v] < rows[u])
               for u, v in graph.get_edgelist())


def run(index: Callable[[Any], object], quick: bool) -> tuple[float, str]:
    seconds, value = best_seconds(partial(index, knight_graph(10 if quick else 60)))
    return seconds, str(value)


if __name__ == "__main__":
    serve({(f"{index.__name__}-60", "igraph"): partial(run, index)
           for index in (zagreb2, wiener, harary, gutman, szeged)})
