"""What is said about a map: its regions, how far to trust it, and the words that a user asks for."""

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

import dewe_core as dewe
from dewe_core.projection.own_words import OwnWords, example_words, read_words
from dewe_core.projection.pca import pca
from dewe_core.projection.regions import regions
from dewe_core.projection.trust import most_changed, neighbors_kept


def test_neighbors_kept_agrees_with_scikit_learn(primer_space):
    vectors = primer_space.vectors[:300]
    true = NearestNeighbors(n_neighbors=10, metric="cosine").fit(vectors).kneighbors()[1]
    seen = NearestNeighbors(n_neighbors=10).fit(points := pca(vectors)).kneighbors()[1]
    shares = [len(set(these) & set(those)) / 10 for these, those in zip(true, seen, strict=True)]
    assert neighbors_kept(vectors, points) == pytest.approx(np.mean(shares), abs=1e-3)
    assert neighbors_kept(vectors, points, np.array([17])) == shares[17]
    assert neighbors_kept(vectors[:20], points[:20]) is None


def test_the_term_that_was_moved_has_changed_most_and_a_rotation_changes_none():
    before = np.random.default_rng(0).normal(size=(100, 5))
    after = before[:, ::-1].copy()
    assert not len(most_changed(before, after, 5))
    after[42] *= -1
    assert most_changed(before, after, 5)[0] == 42


def test_a_region_is_named_for_its_category_or_else_its_terms():
    centers = np.array([[0, 0], [100, 0], [0, 100]])[np.arange(120) % 3]
    points = centers + np.random.default_rng(0).normal(size=(120, 2)) * (np.arange(120) > 5)[:, None]
    # The second cluster is half animals, but the first has the better claim.
    categories = ["animals" if place % 3 == 0 or place % 6 == 1 else "" for place in range(120)]
    found = regions([f"t{place}" for place in range(120)], categories, points)
    assert {region.name: set(region.members % 3) for region in found} == {
        "animals": {0},
        "t1 · t4": {1},
        "t2 · t5": {2},
    }


def test_points_that_coincide_are_one_region():
    assert [len(each.members) for each in regions(["a"] * 100, [""] * 100, np.zeros((100, 2)))] == [100]


def test_words_and_pairs_are_read(primer_space):
    text = "france: Paris; Italy -> Rome,, dog\nFrance → Paris, zzz: cat, dog: dog"
    expected = OwnWords(["France", "Paris", "Italy", "Rome", "dog", "cat"], [(0, 1), (2, 3)], ["zzz"])
    assert read_words(text, [primer_space]) == expected
    example = read_words(example_words([primer_space]), [primer_space])
    assert len(example.arrows) >= 3 and not example.unknown


def test_a_term_with_a_colon_or_a_comma_is_taken_whole(corpus_from):
    titles = ["Dune: Part Two", "Sun, Inc.", "Dune", "Sun"]
    corpus = corpus_from(*({"title": title, "text": f"{title} is a well known name"} for title in titles))
    space = dewe.train(corpus, "dewe", dim=8, epochs=1, min_count=1, threads=1)
    assert read_words("Dune: Part Two, Dune: Sun\nSun, Inc.", [space]).terms == [titles[at] for at in (0, 2, 3, 1)]
