import itertools
import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import NearestNeighbors
from typer.testing import CliRunner

import dewe_core as dewe
from dewe_core.analysis import comparison
from dewe_core.analysis.comparison import Comparison, slice_means, sliced
from dewe_core.cli import app
from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.space import all_neighbors
from dewe_core.space.space import Provenance


def space_of(terms, vectors):
    return dewe.Space(bare_lexicon(list(terms)), np.array(vectors, np.float32), Provenance("imported", "test"))


def on_a_circle(**degrees):
    angles = np.radians(list(degrees.values()))
    return space_of(degrees, np.c_[np.cos(angles), np.sin(angles)])


def test_by_hand_a_term_that_one_space_lacks_is_nobody_s_neighbor():
    a = on_a_circle(p=0, q=10, only_a=11, r=30, s=90)
    b = on_a_circle(s=80, r=75, q=10, p=0, only_b=1)
    assert dewe.compare(a, b, k=1).to_numpy().tolist() == [["r", 0], ["p", 1], ["q", 1], ["s", 1]]
    assert (dewe.compare(a, b, k=50).overlap == 1).all()


def test_it_agrees_with_scikit_learn_across_tiles_vocabularies_and_dimensions():
    random = np.random.default_rng(0)
    terms = [f"w{number}" for number in range(2600)]
    vectors = random.normal(size=(2600, 12)) * random.uniform(0.1, 9, (2600, 1))
    kept = random.permutation(2600)[:2400]
    a, b = space_of(terms[:2500], vectors[:2500]), space_of([terms[row] for row in kept], vectors[kept, :9])
    shared = sorted(set(a.terms) & set(b.terms))
    first, second = (
        NearestNeighbors(n_neighbors=7, metric="cosine").fit([space[term] for term in shared]).kneighbors()[1]
        for space in (a, b)
    )
    table = dewe.compare(a, b, k=7)
    expected = {term: len(set(x) & set(y)) / 7 for term, x, y in zip(shared, first, second, strict=True)}
    assert dict(table.to_numpy()) == expected
    assert list(table) == ["term", "overlap"] and table.overlap.is_monotonic_increasing


@given(st.integers(2, 150), st.integers(1, 20), st.sampled_from([3, 70, 1024]), st.integers(0, 99))
def test_ties_go_to_the_earlier_row_whatever_the_tile(size, k, tile, seed):
    k, points = min(k, size - 1), np.random.default_rng(seed).integers(-1, 2, (size, 3)).astype(np.float32)
    scores = points @ points.T
    np.fill_diagonal(scores, -np.inf)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(all_neighbors, "_TILE", tile)
        found = all_neighbors.all_neighbors(points, k)
    assert (np.sort(found) == np.sort(np.argsort(-scores, kind="stable")[:, :k])).all()


def test_a_change_is_beyond_noise_only_if_no_seed_makes_it():
    a, b = on_a_circle(p=0, q=10, r=30, s=90), on_a_circle(p=0, q=70, r=75, s=25)
    moves_only_r = on_a_circle(p=0, q=10, r=80, s=90)
    table = Comparison(a, b, 1, [[a, moves_only_r], []]).table.set_index("term")
    assert table["overlap"].to_dict() == {"p": 0, "q": 0, "s": 0, "r": 1}
    assert table["by seed alone"].to_dict() == {"p": 1, "q": 1, "s": 1, "r": 0.5}
    assert table["across seeds"].to_dict() == {"p": 0, "q": 0, "s": 0, "r": 0.5}
    assert not Comparison(a, moves_only_r, 1, [[a, moves_only_r], []]).table["beyond noise"].any()
    assert table["beyond noise"].to_dict() == {"p": True, "q": True, "s": True, "r": False}


def test_slices_use_the_counts_and_entries_of_whichever_space_has_them(primer_space):
    imported = space_of(primer_space.terms[::-1], primer_space.vectors[::-1, :16])
    table = Comparison(imported, primer_space, 10).described(imported, primer_space).table
    counts, entries = primer_space.lexicon.counts, primer_space.entries
    category, members = next(iter(entries.by_category.items()))
    assert len(sliced(table, "3–9", None, None)) == np.count_nonzero((counts >= 3) & (counts <= 9))
    assert len(sliced(table, None, None, "has one")) == len(entries)
    assert set(sliced(table, None, category, None).term) == {primer_space.terms[row] for row in entries.rows[members]}
    largest = slice_means(table, "Category").iloc[0]
    assert largest.terms == len(members)
    assert largest.overlap == pytest.approx(sliced(table, None, largest.category, None).overlap.mean())
    assert slice_means(table, "Frequency").terms.sum() == len(primer_space)


def test_what_cannot_be_compared_is_refused():
    a = on_a_circle(p=0, q=10)
    for other, k, cause in [(on_a_circle(p=0, z=1), 1, "in common"), (a, 0, "at least 1"), ("run", 1, "two spaces")]:
        with pytest.raises(dewe.DeweError, match=cause):
            dewe.compare(a, other, k)


def test_the_command_gives_the_same_table(primer_space, tmp_path):
    other = replace(primer_space, vectors=primer_space.vectors[:, :16].copy())
    primer_space.save(tmp_path / "a")
    other.save(tmp_path / "b")
    command, table = (
        ["compare", str(tmp_path / "a"), str(tmp_path / "b"), "-k", "5"],
        dewe.compare(primer_space, other, 5),
    )
    assert json.loads(CliRunner().invoke(app, [*command, "--json"]).stdout) == table.to_dict("records")
    assert table.term[0] in CliRunner().invoke(app, command).stdout


def test_a_limit_keeps_the_most_frequent_terms_as_terms_and_as_neighbors():
    a, b = on_a_circle(p=0, q=10, r=90, s=1), on_a_circle(p=0, q=10, r=90, s=89)
    assert dewe.compare(a, b, 1).overlap.min() == 0
    assert dewe.compare(a, b, 1, limit=3).values.tolist() == [["p", 1], ["q", 1], ["r", 1]]


def test_a_long_comparison_says_how_long_it_will_take(primer_space, tmp_path, monkeypatch):
    ticks = itertools.count(step=30)  # So each run's sample of 100 terms takes 30 seconds.
    monkeypatch.setattr(comparison, "time", SimpleNamespace(perf_counter=lambda: next(ticks)))
    monkeypatch.setattr(comparison, "_TIMED_TERMS", 100)
    primer_space.save(tmp_path / "a")
    command = ["compare", str(tmp_path / "a"), str(tmp_path / "a"), "--limit"]
    output = CliRunner().invoke(app, [*command, "400"]).output
    assert "about 16 minutes" in output
    assert "400 shared terms" in output
    assert "will take" not in CliRunner().invoke(app, [*command, "150"]).output
