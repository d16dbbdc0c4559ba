from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.composition.affixes import Affix
from dewe_core.composition.mixtures import mix
from dewe_core.composition.observed_phrases import observe
from dewe_core.composition.phrase_functions import PhraseFunctions
from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.space.space import Provenance

RANDOM = np.random.default_rng(0)
STEMS = ["".join(letters) for letters in product("bdfg", "aiou", "lmnp", "k")]
TURN = np.linalg.qr(RANDOM.normal(size=(8, 8))).Q


def space_of(terms, vectors=None):
    vectors = np.random.default_rng(1).normal(size=(len(terms), 8)) if vectors is None else vectors
    return dewe.Space(bare_lexicon(terms), np.array(vectors, np.float32), Provenance("imported", "test"))


@pytest.fixture(scope="module")
def phrases(foldoc):
    return PhraseFunctions(dewe.train(foldoc, "counts", dim=64), foldoc)


def test_mixtures_worked_by_hand():
    first, second = np.array([0, 6, 10, 4]), np.array([1, 8, 4, 0])
    assert list(mix(first, second)) == [1, 14, 14, 4]
    assert list(mix(first, second, "multiplicative")) == [0, 48, 40, 0]
    assert list(mix(first, second, "weighted", 0.25)) == [0.75, 7.5, 5.5, 1]


def test_a_phrase_is_observed_in_its_own_documents_and_not_by_its_words(corpus_from):
    filler = [{"text": " of ".join(STEMS[:12])}] * 3
    texts = ["of red moon of the bulk", "red", "army", "moon of bulk"]
    corpus = corpus_from(*filler, *({"text": text} for text in texts * 3))
    space = dewe.train(corpus, "skipgram", dim=4, epochs=1)
    observed = observe(space, corpus)
    assert [space.terms[rows[0]] for rows in (observed.modifiers, observed.heads)] == ["red", "moon"]
    assert len(observed.heads) == 1
    with pytest.raises(dewe.DeweError, match="too few examples of repeated two-word phrases: 1,"):
        PhraseFunctions(space, corpus)


def test_the_learned_maps_beat_addition_on_held_out_phrases(phrases):
    learned, added = phrases.modifier_scores("new")["cosine"]
    assert learned > added > 0.2
    modifier, modifier_added, head, head_added = phrases.decomposition_scores()["cosine"]
    assert modifier > modifier_added
    assert head > head_added
    assert phrases.plausibility_score > 0.6
    assert phrases.plausibility("Ethernet", "packets")[1] > phrases.plausibility("Ethernet", "lemma")[1]
    pairs = phrases.decompose(phrases.space["Ethernet"], without=["ethernet"])
    assert len(pairs) == 10
    assert "Ethernet" not in {*pairs["modifier"], *pairs["head"]}
    with pytest.raises(dewe.DeweError, match="too few examples of “Bill Gates”"):
        phrases.apply("Bill Gates", "language")


def test_a_phrase_is_never_composed_from_its_own_observation(phrases, monkeypatch):
    head, seen = phrases.heads("new")[0], phrases.observed
    before, vectors = phrases.apply("new", head), seen.vectors.copy()
    vectors[seen.find(*phrases.space.rows_of(["new", head]))] *= -1
    monkeypatch.setattr(phrases, "observed", replace(seen, vectors=vectors))
    assert phrases.apply("new", head) == pytest.approx(before)


def test_an_affix_is_learned_from_other_stems():
    stems = RANDOM.normal(size=(len(STEMS), 8))
    space = space_of([*STEMS, *(f"re{stem}" for stem in STEMS)], [*stems, *stems @ TURN])
    affix = Affix(space, "Re-")
    assert space.nearest(affix.apply("balk"), 1)["term"][0] == "rebalk"
    learned, bare = affix.scores()["first"]
    assert (learned, bare < 0.2) == (1, True)
    with pytest.raises(dewe.DeweError, match="too few examples of a stem and its form with un-: 0"):
        Affix(space, "un-")
    with pytest.raises(dewe.DeweError, match="with a hyphen"):
        Affix(space, "re")


def test_pairs_come_from_spelling_and_from_the_morphology_set(home):
    words = ["write", "writ", "writer", "happy", "happier", "shop", "shopper", "corn", "corner", "be", "beer", "doer"]
    space = space_of([*words, "do", *STEMS, *(f"{stem}er" for stem in STEMS)])

    def pairs():
        affix = Affix(space, "-er")
        return {
            space.terms[row]: space.terms[stem]
            for stem, row in zip(affix.stems, affix.derived, strict=True)
            if row < len(words)
        }

    spelled = {"writer": "write", "happier": "happy", "shopper": "shop"}
    assert pairs() == spelled | {"corner": "corn"}
    (home / "data" / "morphology").mkdir(parents=True)
    (home / "data" / "morphology" / "eng.word.dev.tsv").write_text("corner\tcorner\t000\ndoer\tdo @@er\t010\n")
    assert pairs() == spelled | {"doer": "do"}
