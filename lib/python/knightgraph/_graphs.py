"""A board's graph as NumPy, SciPy and NetworkX objects, and as pictures."""
from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from . import _core
from ._arguments import BoardLike, Method, PieceLike, SquareLike, as_board, context, member

if TYPE_CHECKING:
    import networkx
    import numpy
    import scipy.sparse
    from numpy.typing import ArrayLike, NDArray

Matrix = Literal["adjacency", "laplacian", "normalized"]
Show = Literal["graph", "components", "cycles", "degree", "distance", "eccentricity",
               "eigenvector", "spectrum"]


def _kind(matrix: Matrix) -> _core.MatrixKind:
    return member(_core.MatrixKind.__members__, matrix, "matrix")


def degree_matrix(board: BoardLike, piece: PieceLike = "knight") -> NDArray[numpy.int32]:
    """The degree of each square at [y, x]; -1 at a hole."""
    return _core.degree_matrix(context(board, piece))


def distance_matrix(board: BoardLike, piece: PieceLike = "knight", *, start: SquareLike = (0, 0),
                    method: Method = "auto") -> NDArray[numpy.int32]:
    """The moves from `start` to each square at [y, x]; -1 where there is no route."""
    return _core.distance_matrix(context(board, piece, method), start)


def eccentricity_matrix(board: BoardLike, piece: PieceLike = "knight", *, method: Method = "auto",
                        threads: int | None = None) -> NDArray[numpy.int32]:
    """Each square's greatest distance at [y, x]; -1 at a hole and on a disconnected board."""
    return _core.eccentricity_matrix(context(board, piece, method, threads))


def adjacency_matrix(board: BoardLike, piece: PieceLike = "knight") -> scipy.sparse.csr_matrix:
    """Floating entries; rows and columns are the squares in row order (see Board.square)."""
    return _core.sparse_matrix(context(board, piece), _kind("adjacency")).tocsr()


def laplacian_matrix(board: BoardLike, piece: PieceLike = "knight", *,
                     normalized: bool = False) -> scipy.sparse.csr_matrix:
    """D - A, or I - D^(-1/2) A D^(-1/2), laid out like adjacency_matrix."""
    kind = _kind("normalized" if normalized else "laplacian")
    return _core.sparse_matrix(context(board, piece), kind).tocsr()


def to_networkx(board: BoardLike, piece: PieceLike = "knight") -> networkx.Graph:
    """Nodes are the squares (x, y) in row order, isolated ones included, with `pos` for drawing."""
    import networkx
    board = as_board(board)
    rows, columns = adjacency_matrix(board, piece).nonzero()
    squares = [board.square(vertex) for vertex in range(len(board))]
    graph = networkx.Graph()
    graph.add_nodes_from((square, {"pos": square}) for square in squares)
    graph.add_edges_from((squares[u], squares[v]) for u, v in zip(rows, columns) if u < v)
    return graph


def spectrum(board: BoardLike, piece: PieceLike = "knight", *, matrix: Matrix = "adjacency",
             top: int | None = None, method: Method = "auto",
             threads: int | None = None) -> list[tuple[float, int]]:
    """(eigenvalue, multiplicity), largest first, to 12 digits. `top` counts repeats."""
    return _core.spectrum(context(board, piece, method, threads), _kind(matrix), top or 0)


def draw(board: BoardLike, piece: PieceLike = "knight", *, show: Show = "graph",
         start: SquareLike = (0, 0)) -> _core.Picture:
    """Shows the graph, components, cycles (of length 4), degree, distance (from `start`),
    eccentricity, eigenvector (the leading one) or spectrum."""
    return _core.draw(context(board, piece), show, start)


def draw_heat_map(values: ArrayLike, label: str = "value") -> _core.Picture:
    """Colours the square x,y by values[y, x]; NaN leaves it blank."""
    return _core.draw_heat_map(values, label)
