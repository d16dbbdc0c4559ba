import os
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import psutil
import pytest
from scipy.stats import ortho_group
from sklearn.decomposition import PCA

from dewe_core.arrays import unit
from dewe_core.projection.film import Film
from dewe_core.projection.layouts import Layouts
from dewe_core.projection.live import LiveMap
from dewe_core.projection.maps import Atlas
from dewe_core.projection.pca import aligned, pca, standardized
from dewe_core.projection.replay import at_epoch
from dewe_core.projection.trust import neighbors_kept


@pytest.fixture(scope="module")
def layouts():
    layouts = Layouts()
    yield layouts
    layouts.close()


def test_pca_agrees_with_scikit_learn(primer_space):
    theirs = standardized(PCA(3, svd_solver="full").fit_transform(unit(primer_space.vectors)))
    np.testing.assert_allclose(np.abs(pca(primer_space.vectors, 3)), np.abs(theirs), atol=2e-3)


def test_aligning_undoes_a_rotation():
    points = standardized(np.random.default_rng(0).normal(size=(30, 3)))
    np.testing.assert_allclose(aligned(5 * points @ ortho_group.rvs(3, random_state=1) + 2, points), points, atol=1e-9)


@pytest.mark.parametrize("count", range(5))
@pytest.mark.parametrize("dim", [1, 8])
def test_a_handful_of_points_get_a_layout(layouts, count, dim):
    points = layouts.umap(np.random.default_rng(0).normal(size=(count, dim)), 3).result()
    assert points.shape == (count, 3) and np.isfinite(points).all()


def test_umap_is_shared_repeatable_and_survives_its_worker(layouts, primer_space):
    vectors = primer_space.vectors[:200]
    first = layouts.umap(vectors)
    assert layouts.umap(vectors.copy()) is first
    first.result()

    layouts._worker.submit(os._exit, 1)
    start = Atlas.of([primer_space], 100)
    assert "UMAP stopped" in start.by_umap([primer_space], layouts, 60).error
    layouts.retry()
    atlas = start.by_umap([primer_space], layouts, 120)
    assert atlas.method == "UMAP"
    layouts._layouts.clear()
    assert np.array_equal(layouts.umap(vectors).result(), first.result())


def test_the_worker_ends_when_its_server_is_killed():
    code = """
import os
from dewe_core.projection.layouts import _new_worker
worker = _new_worker()
print(worker.submit(os.getpid).result(), flush=True)
input()
"""
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", code], stdin=pipe, stdout=pipe, stderr=pipe) as server:
        worker = psutil.Process(int(server.stdout.readline()))
        server.kill()
        server.wait()
        server.communicate(timeout=60)  # The worker holds these pipes open for as long as it lives.
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE


def test_a_term_off_the_map_is_placed_among_its_nearest(primer_space):
    atlas = Atlas.of([primer_space], 50)
    on_the_map, off = int(atlas.rows[0][7]), next(row for row in range(len(primer_space)) if row not in atlas.rows[0])
    points = atlas.points_of([primer_space], 0, np.array([on_the_map, off]))
    near = atlas.points[0][np.argsort(-primer_space.units(atlas.rows[0]) @ primer_space.units(off))[:3]]
    assert np.array_equal(points[0], atlas.points[0][7])
    assert (near.min(axis=0) <= points[1]).all() and (points[1] <= near.max(axis=0)).all()


def test_umap_keeps_more_neighbors_than_pca(layouts, primer_space):
    vectors = primer_space.vectors[:400]
    assert neighbors_kept(vectors, layouts.umap(vectors).result()) > 1.3 * neighbors_kept(vectors, pca(vectors))


def test_the_live_map_catches_up_with_the_last_snapshot(layouts, primer_space):
    live = LiveMap(layouts)
    for vectors in (np.random.default_rng(0).normal(size=primer_space.vectors.shape), primer_space.vectors):
        spaces = [replace(primer_space, vectors=vectors.astype(np.float32))]
        assert not live.is_final(spaces)
        while live.follow(spaces) and not live.is_final(spaces):
            time.sleep(0.05)
    atlas = live.follow(spaces)
    assert atlas.method == "UMAP" and atlas is live.follow(spaces)
    vectors = primer_space.vectors[atlas.rows[0]]
    assert neighbors_kept(vectors, atlas.points[0]) > neighbors_kept(vectors, pca(vectors))


def test_a_film_has_each_epoch_s_own_layout(layouts, primer_space):
    spaces, atlas = [primer_space], Atlas.of([primer_space], 100)
    film = Film.of(atlas, spaces, layouts)
    assert film.epochs == primer_space.history.frame_epochs[:-1]
    for epoch, frame in zip(film.epochs, film.points[0], strict=True):
        then = at_epoch(primer_space, epoch)
        np.testing.assert_allclose(frame, aligned(pca(then.vectors[then.rows_of(atlas.terms)]), frame), atol=1e-3)
    assert np.array_equal(film.trail(atlas, spaces, 0, atlas.rows[0][7]), film.points[0][:, 7])
    assert film.trail(atlas, spaces, 0, primer_space.history.rows[200]).shape == (len(film.epochs), 2)


def test_a_film_by_umap_starts_with_no_trace_of_the_end(layouts, primer_space):
    atlas = Atlas.of([primer_space], 300).by_umap([primer_space], layouts, 120)
    frames = Film.of(atlas, [primer_space], layouts).points[0]
    first, last = (neighbors_kept(primer_space.vectors[atlas.rows[0]], frames[at]) for at in (0, -1))
    assert atlas.method == "UMAP" and first < 0.1 and last > 0.25  # Chance is 10 in 299.


def test_an_untrained_term_is_on_no_map_and_in_no_replay(primer_space):
    without = replace(primer_space, untrained=np.array([term == "violin" for term in primer_space.terms]))
    atlas = Atlas.of([primer_space, without], 500)
    assert "violin" in Atlas.of([primer_space], 500).terms
    assert "violin" not in atlas.terms and (len(atlas.terms), atlas.untrained) == (500, 1)
    assert not at_epoch(without, 0).has_vector("violin")
