"""Shared fixtures."""

import os

import numpy as np
import pytest

# Compiling galois's loops would take longer than all the tests.
os.environ.setdefault("NUMBA_DISABLE_JIT", "1")


@pytest.fixture
def rng():
    return np.random.default_rng(17)


@pytest.fixture(scope="session")
def gf2():
    import galois

    return galois.GF2
