import os

import pytest

from rbfnet import _core

os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(params=_core.instruction_sets())
def instruction_set(request):
    """Runs the test under each instruction set that this processor has."""
    before = _core.instruction_set()
    _core.use_instruction_set(request.param)
    yield request.param
    _core.use_instruction_set(before)


@pytest.fixture(scope="module")
def cluster():
    """A client of two worker processes."""
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as local,
        Client(local, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture
def on_cluster(cluster):
    import dask

    with dask.config.set(scheduler=cluster):
        yield cluster
