"""Quantum codes and circuits, against brute force and against stim."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import flipsolve as fs

stim = pytest.importorskip("stim")

FIVE = ["XZZXI", "IXZZX", "XIXZZ", "ZXIXZ"]
STEANE = np.array([[1, 0, 1, 0, 1, 0, 1], [0, 1, 1, 0, 0, 1, 1], [0, 0, 0, 1, 1, 1, 1]])


def memory(code, distance, p=0.001):
    return stim.Circuit.generated(
        code,
        distance=distance,
        rounds=distance,
        after_clifford_depolarization=p,
        before_measure_flip_probability=p,
        after_reset_flip_probability=p,
    )


def scrambled(rng, qubits):
    tableau = stim.Tableau(qubits)
    for _ in range(20 * qubits):
        gate = stim.Tableau.from_named_gate(rng.choice(["H", "S", "CX"]))
        tableau.append(gate, rng.permutation(qubits)[: len(gate)].tolist())
    return tableau


@pytest.mark.parametrize("gauge_qubits", [0, 1])
def test_a_code_has_the_distance_and_the_operators_that_stim_gives_it(rng, gauge_qubits):
    for qubits in [3, 4, 5, 6] * 3:
        tableau = scrambled(rng, qubits)
        stabilizers = [tableau.z_output(at) for at in range(1 + gauge_qubits, qubits)]
        rows = stabilizers + [tableau.x_output(1), tableau.z_output(1)] * gauge_qubits
        bare = [tableau.x_output(0), tableau.z_output(0)]

        def is_logical(pauli, stabilizers=stabilizers, bare=bare):
            return all(map(pauli.commutes, stabilizers)) and not all(map(pauli.commutes, bare))

        least = min(it.weight for it in stim.PauliString.iter_all(qubits) if is_logical(it))
        best = fs.distance(rows, gauge=bool(gauge_qubits))
        word = stim.PauliString(best.pauli)
        assert (best.weight, word.weight, best.optimal) == (least, least, True)
        assert is_logical(word)
        [x], [z] = (map(stim.PauliString, it) for it in fs.logicals(rows, gauge=bool(gauge_qubits)))
        assert not x.commutes(z)
        assert all(x.commutes(row) and z.commutes(row) for row in rows)


def test_halves_and_css_matrices_are_codes_too():
    halves = np.block([[STEANE, 0 * STEANE], [0 * STEANE, STEANE]])
    assert fs.distance(halves, stabilizer=True).weight == 3
    assert fs.distance(STEANE, observables=np.ones((1, 7))).weight == 3
    assert fs.distance(STEANE, observables=STEANE) is None
    lx, lz = fs.logicals(np.ones((1, 6)), css=np.ones((1, 6)))
    assert np.array_equal(lx @ lz.T % 2, np.eye(4))
    assert not (np.vstack([lx, lz]).sum(axis=1) % 2).any()
    pairs = np.array([[1, 1, 0], [0, 1, 1]])
    shor = fs.distance(np.kron(pairs, np.eye(3)), css=np.kron(np.eye(3), pairs), gauge=True)
    assert [side.weight for side in shor.sides] == [3, 3]


@pytest.mark.parametrize(
    "code", ["repetition_code:memory", "surface_code:rotated_memory_x", "color_code:memory_xyz"]
)
@pytest.mark.parametrize("size", [3, 5])
def test_a_circuit_has_the_errors_and_the_distance_that_stim_gives_it(code, size):
    circuit = memory(code, size)
    model = circuit.detector_error_model(decompose_errors="color" not in code)
    ours, best = fs.error_model(model), fs.distance(model)
    errors = [it for it in model.flattened() if it.type == "error"]
    assert ours.priors.tolist() == [it.args_copy()[0] for it in errors]
    sampler = model.compile_sampler()
    each = np.vstack([np.eye(len(errors), dtype=bool)[::7], best.vector.astype(bool)])
    detected, flipped, _ = sampler.sample(len(each), recorded_errors_to_replay=each)
    assert np.array_equal(ours.checks @ each.T % 2, detected.T)
    assert np.array_equal(ours.observables @ each.T % 2, flipped.T)
    assert flipped[-1].any() and not detected[-1].any()
    theirs = circuit.search_for_undetectable_logical_errors(
        dont_explore_detection_event_sets_with_size_above=4,
        dont_explore_edges_with_degree_above=4,
        dont_explore_edges_increasing_symptom_degree=True,
    )
    assert best.weight == fs.distance(circuit).weight == fs.distance(ours).weight == len(theirs)


def test_an_error_that_never_happens_is_left_out_as_in_stim():
    model = stim.DetectorErrorModel("error(0) L0\nerror(0.1) D0 L0\nerror(0.1) D0")
    assert len(model.shortest_graphlike_error()) == 2
    for form in model, fs.error_model(model):
        assert fs.distance(form).vector.tolist() == [0, 1, 1]


def test_shards_take_strings_and_circuits():
    with ThreadPoolExecutor(2) as pool:
        for code in FIVE, memory("surface_code:rotated_memory_z", 3):
            assert fs.distance(code, executor=pool, shards=2).weight == 3


def test_real_costs_give_the_least_total_for_each_column(rng):
    every = np.array(list(itertools.product([0, 1], repeat=10)))
    for _ in range(10):
        a, costs = rng.integers(2, size=(5, 10)), rng.normal(size=10)
        sides = a @ rng.integers(2, size=(10, 6)) % 2
        results = fs.min_weight(a, sides, costs=costs)
        for side, best in zip(sides.T, results, strict=True):
            solutions = every[(every @ a.T % 2 == side).all(axis=1)]
            assert np.array_equal(best.vector, solutions[(solutions @ costs).argmin()])
            assert best.optimal and best.cost == pytest.approx(best.vector @ costs, abs=1e-7)
            assert best == fs.min_weight(a, side, costs=costs, enough=best.cost - 1e-3)
    with pytest.raises(fs.NoSolution, match=r"b\[:, 1\]"):
        fs.min_weight([[1], [1]], [[1, 1], [1, 0]])


@pytest.mark.parametrize(
    ("h", "options", "message"),
    [
        (["XXI", "ZII"], {}, r"h\[0\] and h\[1\] do not commute.*gauge=True"),
        (["XXI", "-ZQI"], {}, r"h\[1\] has 'Q' at qubit 1"),
        (["XXI", "ZZ"], {}, r"h\[1\] has 2 qubits"),
        (FIVE, {"generator": True}, "do not go with generator"),
        ([[1, 0, 1]], {"stabilizer": True}, "half"),
        ([[1, 0]], {"gauge": True}, "gauge needs"),
        ([[1, 0]], {"observables": [[1]]}, r"observables has shape \(1, 1\)"),
    ],
)
def test_wrong_codes_are_named(h, options, message):
    with pytest.raises(ValueError, match=message):
        fs.distance(h, **options)


@pytest.mark.parametrize("options", [{}, {"stabilizer": True}, {"generator": True}])
def test_an_array_of_stims_strings_is_not_taken_for_bits(options):
    codes = np.array([stim.PauliString(it + "I") for it in FIVE])
    with pytest.raises(ValueError, match="pass a list of Pauli strings"):
        fs.distance(codes, **options)
