"""Knight graphs: matrices, distances, spectra, walks, tours, and claims about them.

A board is a Board, text such as "8x8", a side, or (rows, columns). A square is (x, y) or text such
as "e4". A piece is text such as "knight", "3,4", "queen" or "king+turn(2,1)".
"""
from . import _core
from ._claims import (
    CheckResult, Counterexample, GuessResult, ProofResult, check, draw_counterexamples,
    draw_optimum, evaluate, explain, guess, prove, quantities, table, value_matrix)
from ._core import Board, Error, FileError, InputError, LimitError, Picture, Undecided
from ._graphs import (
    adjacency_matrix, degree_matrix, distance_matrix, draw, draw_heat_map, eccentricity_matrix,
    laplacian_matrix, spectrum, to_networkx)
from ._registry import Registry
from ._routes import (
    TourResult, WalkResult, distance, draw_tour, draw_walk, shortest_path, tour, walk, walk_terms)

__version__: str = _core.version

__all__ = [
    "Board", "CheckResult", "Counterexample", "Error", "FileError", "GuessResult", "InputError",
    "LimitError", "Picture", "ProofResult", "Registry", "TourResult", "Undecided", "WalkResult",
    "adjacency_matrix", "check", "degree_matrix", "distance", "distance_matrix", "draw",
    "draw_counterexamples", "draw_heat_map", "draw_optimum", "draw_tour", "draw_walk",
    "eccentricity_matrix", "evaluate", "explain", "guess", "laplacian_matrix", "prove",
    "quantities", "shortest_path", "spectrum", "table", "to_networkx", "tour", "value_matrix",
    "walk", "walk_terms"]
