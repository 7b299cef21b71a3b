"""Fast linear algebra over GF(2), and the flip games it solves.

A matrix is a numpy array, a scipy sparse matrix, a galois array or nested lists, of zeros and ones;
`mod2` reduces other whole numbers. Vectors and matrices come back as ``uint8`` arrays. Inputs are
never changed.

==============  =============================================================
to eliminate    `rank`, `rref`, `null_space`, `inverse`, `solve`, `factor`
to multiply     `matmul`
to search       `min_weight`, `distance`, `lights_out`
to study games  `census`, `hardest`, `chase_table`
for integers    `from_ints`, `from_positions`, `to_ints`, `XorBasis`, `Equations`
for qubits      `logicals`, `error_model`
to read a file  `read_matrix`, `read_board`
to set limits   `set_memory_limit`, `set_threads`
==============  =============================================================

>>> import flipsolve
>>> a = [[1, 1, 0], [0, 1, 1], [1, 0, 1]]
>>> flipsolve.rank(a)
2
>>> flipsolve.min_weight(a, [1, 1, 0]).vector
array([0, 1, 0], dtype=uint8)
"""

# Each module imports only from those below it:
#
#   _algebra, _codes, _lights            the public calls, with _integers and _study
#   _decoding, _quantum                  min_weight; Pauli strings and error models
#   _files                               matrices and boards from files
#   _search                              the options of a search, and its progress bar
#   _shards                              a search on an executor
#   _boards, _results, _limits
#   _operands                            whatever users pass, in the few forms that Rust takes
#   _core                                the Rust in src/

from ._algebra import Factorization, factor, inverse, matmul, null_space, rank, rref, solve
from ._codes import distance, logicals
from ._core import VERSION as __version__
from ._core import Equations, Solution, Word
from ._decoding import min_weight
from ._files import read_board, read_matrix
from ._integers import XorBasis, from_ints, from_positions, to_ints
from ._lights import lights_out
from ._limits import set_memory_limit, set_threads
from ._operands import Matrix, mod2
from ._quantum import ErrorModel, error_model
from ._results import NoSolution, Result, Undetermined, Unproven
from ._study import Hardest, census, chase_table, hardest

__all__ = [
    "Equations",
    "ErrorModel",
    "Factorization",
    "Hardest",
    "Matrix",
    "NoSolution",
    "Result",
    "Solution",
    "Undetermined",
    "Unproven",
    "Word",
    "XorBasis",
    "__version__",
    "census",
    "chase_table",
    "distance",
    "error_model",
    "factor",
    "from_ints",
    "from_positions",
    "hardest",
    "inverse",
    "lights_out",
    "logicals",
    "matmul",
    "min_weight",
    "mod2",
    "null_space",
    "rank",
    "read_board",
    "read_matrix",
    "rref",
    "set_memory_limit",
    "set_threads",
    "solve",
    "to_ints",
]
