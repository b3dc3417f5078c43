"""Saving and loading."""

import contextlib
import copy
import gzip
import io
import json
import os
import pickle
import struct
import zlib

import numpy as np
import pandas as pd
import pytest
from file_format import decode, encode
from numpy.testing import assert_allclose, assert_array_equal
from oracles import activations, wave_problem
from sklearn.exceptions import NotFittedError
from subjects import TEXTBOOK, each_subject, evaluate, run_python

import rbfnet

X, y = wave_problem(40)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "modèle.rbf"


@pytest.fixture
def saved(path):
    model = rbfnet.RBFRegressor(**TEXTBOOK, random_state=0).fit(X, y)
    model.save(path)
    return model


@each_subject()
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_round_trips(subject, dtype, path):
    rows = X.astype(dtype)
    model = subject.fit(rows, y)
    model.save(str(path))
    assert encode(decode(path.read_bytes())) == path.read_bytes()
    for other in (rbfnet.load(path), pickle.loads(pickle.dumps(model)), copy.deepcopy(model)):
        assert type(other) is type(model)
        assert_array_equal(evaluate(other, rows), evaluate(model, rows), strict=True)
        if "estimator" in subject.traits:
            assert other.get_params() == model.get_params()
            assert other.report_ == model.report_


def test_the_records_alone_give_the_predictions(saved, path):
    records = {name.removeprefix("network."): value for name, value in decode(path.read_bytes()).items()}
    hidden = activations(X, records["centers"], records["widths"], *records["basis"], scales=records["scales"])
    assert_allclose((hidden @ records["weights"] + records["bias"])[:, 0], saved.predict(X), atol=1e-12)


@pytest.mark.parametrize(
    "parameters",
    [
        {"centers": X[:5], "widths": np.arange(1, 6)},
        {"centers": pd.DataFrame(X[:5])},
        {"n_centers": np.int64(5), "alpha": np.float32(0.5), "normalize": np.True_},
    ],
)
def test_a_loaded_estimator_refits_as_the_original(parameters, path):
    model = rbfnet.RBFRegressor(**{"widths": 1.0, "alpha": 0.1, "random_state": 0} | parameters).fit(X, y)
    model.save(path)
    assert_array_equal(rbfnet.load(path).fit(X, y).predict(X), model.predict(X))


def test_a_subclass_is_saved_as_its_public_base(path):
    class Mine(rbfnet.RBFRegressor):
        def __init__(self, mine=3, n_centers=5):
            super().__init__(n_centers, widths=1.0, alpha=0.1)
            self.mine = mine

    model = Mine().fit(X, y)
    model.save(path)
    assert type(rbfnet.load(path)) is rbfnet.RBFRegressor
    assert_array_equal(rbfnet.load(path).predict(X), model.predict(X))


def test_unknown_records_are_ignored_and_a_file_without_pythons_is_a_network(saved, path):
    records = decode(path.read_bytes()) | {"later": np.zeros(3)}
    del records["python"]
    path.write_bytes(encode(records))
    assert type(rbfnet.load(path)) is rbfnet.Network
    assert_array_equal(rbfnet.load(path).predict(X), saved.predict(X))


@pytest.mark.usefixtures("saved")
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: b"", "not an rbfnet model"),
        (lambda data: pickle.dumps([1]), "not an rbfnet model"),
        (lambda data: data[:10], "cut short"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data + b"\0", "damaged"),
        (lambda data: data.replace(b"gaussian", b"Gaussian"), "checksum"),
        (lambda data: encode(decode(data), version=5), "newer rbfnet"),
        (lambda data: encode(decode(data) | {"network.widths": np.ones(1)}), "widths"),
        (lambda data: encode(decode(data) | {"python": ['{"class": "load"}']}), "'load'"),
        (lambda data: encode(decode(data) | {"python": ["[" * 100_000]}), "inconsistent"),
    ],
)
def test_damage_is_reported(spoil, message, path):
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(ValueError, match=message):
        rbfnet.load(path)


def mutated(value, rng):
    """Return a record, or a part of the JSON record, with one change."""
    if isinstance(value, dict) and value and rng.random() < 0.9:
        key = rng.choice(list(value))
        rest = {name: part for name, part in value.items() if name != key}
        return rest if rng.random() < 0.1 else rest | {str(key): mutated(value[key], rng)}
    if not isinstance(value, np.ndarray):
        choices = [None, True, -1, 2**70, np.nan, "", "Network", "RBFClassifier", "V999999999", "i,i", [], [[1]], {}]
        return choices[rng.integers(len(choices))]
    if value.size == 0 or rng.random() < 0.4:
        return np.resize(value, rng.integers(5, size=value.ndim))
    changed = value.copy()
    extremes = [0, -1, 1e308, 5e-324, np.nan, np.inf] if value.dtype.kind == "f" else [0, -1, 3, 2**31 - 1, 2**62]
    changed.flat[rng.integers(value.size)] = rng.choice(extremes)
    return changed


@each_subject()
@pytest.mark.filterwarnings("ignore")
def test_fuzzed_files_are_refused_or_safe(subject, path):
    subject.fit(X, y).save(path)
    records = decode(path.read_bytes())
    arrays = {name: value for name, value in records.items() if isinstance(value, np.ndarray)}
    rng = np.random.default_rng(0)
    for _ in range(300):
        name = rng.choice(list(arrays))
        state = json.dumps(mutated(json.loads(records["python"][0]), rng))
        change = {"python": [state]} if rng.random() < 0.3 else {str(name): mutated(arrays[name], rng)}
        path.write_bytes(encode(records | change))
        with contextlib.suppress(ValueError):
            model = rbfnet.load(path)
            evaluate(model, X)
            if hasattr(model, "classes_"):
                model.predict(X)


def test_file_errors_are_os_errors(saved, tmp_path):
    with pytest.raises(FileNotFoundError, match="missing"):
        rbfnet.load(tmp_path / "missing")
    with pytest.raises(FileNotFoundError, match="missing"):
        saved.save(tmp_path / "missing" / "model.rbf")
    for use in (saved.save, rbfnet.load):
        with pytest.raises((IsADirectoryError, PermissionError)):
            use(tmp_path)


@posix_only
@pytest.mark.usefixtures("saved")
def test_a_failed_save_leaves_the_old_file_whole(path):
    import resource

    before = path.read_bytes()
    with pytest.raises(NotFittedError):
        rbfnet.RBFRegressor().save(path)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))  # as a full disk would
    try:
        with pytest.raises(OSError, match="too large"):
            rbfnet.Network(X, 1, y).save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@posix_only
@pytest.mark.usefixtures("saved")
def test_saving_keeps_permissions_and_links(path):
    path.chmod(0o600)
    link = path.with_name("link")
    link.symlink_to(path)
    rbfnet.Network(X, 1, y).save(link)
    assert link.is_symlink()
    assert path.stat().st_mode & 0o777 == 0o600
    assert type(rbfnet.load(path)) is rbfnet.Network


@pytest.mark.usefixtures("saved")
def test_a_read_only_file_is_refused(path):
    before = path.read_bytes()
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=path.name):
        rbfnet.Network(X, 1, y).save(path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


root_only = pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="gives files to other users")


@root_only
@pytest.mark.usefixtures("saved")
def test_saving_keeps_the_owner_and_group(path):
    os.chown(path, 1234, 5678)
    path.chmod(0o600)
    rbfnet.Network(X, 1, y).save(path)
    assert (path.stat().st_uid, path.stat().st_gid, path.stat().st_mode & 0o777) == (1234, 5678, 0o600)
    assert type(rbfnet.load(path)) is rbfnet.Network


@root_only
@pytest.mark.usefixtures("saved")
@pytest.mark.parametrize(("mode", "message"), [(0o644, "Permission denied"), (0o666, "owner and group")])
def test_a_user_does_not_take_anothers_file(path, mode, message):
    before = path.read_bytes()
    path.chmod(mode)
    path.parent.chmod(0o777)
    code = """
        import os, pathlib, sys, rbfnet
        network = rbfnet.Network([0.0], 1, [1.0])
        os.chdir(sys.argv[1])
        os.seteuid(1234)
        try:
            network.save(sys.argv[2])
        except PermissionError as error:
            print(error)
    """
    assert message in run_python(code, path.parent, path.name)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.usefixtures("saved")
def test_saving_keeps_an_access_control_list(path):
    # Version 2; then tag, rights and id for the owner, user 1234, the group, the mask and the rest.
    entries = [(1, 6, -1), (2, 4, 1234), (4, 0, -1), (16, 4, -1), (32, 0, -1)]
    acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    try:
        os.setxattr(path, "system.posix_acl_access", acl)
    except (AttributeError, OSError):
        pytest.skip("no access control lists here")
    rbfnet.Network(X, 1, y).save(path)
    assert os.getxattr(path, "system.posix_acl_access") == acl


@each_subject()
def test_file_objects_hold_what_a_path_does(subject, path):
    model, stream = subject.fit(X, y), io.BytesIO(b"header")
    model.save(path)
    stream.seek(6)
    model.save(stream)
    assert stream.getvalue() == b"header" + path.read_bytes()
    stream.seek(6)
    np.testing.assert_array_equal(evaluate(rbfnet.load(stream), X), evaluate(model, X))


def test_files_that_compress_or_take_a_little_at_a_time(saved, path):
    class Trickle(io.FileIO):
        def write(self, data):
            return super().write(data[:100])

    for opened in (gzip.open, Trickle):
        with opened(path, "wb") as file:
            saved.save(file)
        with opened(path, "rb") as file:
            np.testing.assert_array_equal(rbfnet.load(file).predict(X), saved.predict(X))


@pytest.mark.parametrize("wrong", [io.StringIO(), None, 3])
def test_what_is_neither_a_path_nor_a_binary_file_is_refused(saved, wrong):
    for use in (saved.save, rbfnet.load):
        with pytest.raises(TypeError, match=r"a path, or a file opened with '[rw]b'"):
            use(wrong)


@pytest.mark.parametrize("centers", [1, 50, 1100, 200_000])
def test_the_checksum_is_zlibs_at_any_length(centers, path):
    rng = np.random.default_rng(centers)
    network = rbfnet.Network(rng.random((centers, 3)), 1.0, rng.random(centers))
    network.save(path)
    data = path.read_bytes()
    assert int.from_bytes(data[-4:], "little") == zlib.crc32(data[:-4])
    np.testing.assert_array_equal(rbfnet.load(path).centers, network.centers)


def test_a_link_is_written_through_even_if_its_target_is_new(tmp_path):
    network = rbfnet.Network([[0.0]], 1.0, [2.0])
    (tmp_path / "current").symlink_to("next")
    network.save(tmp_path / "current")
    assert (tmp_path / "current").is_symlink()
    assert rbfnet.load(tmp_path / "next").weights == 2
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(OSError, match="loop"):
        network.save(tmp_path / "loop")
