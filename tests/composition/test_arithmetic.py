import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

import dewe_core as dewe
from dewe_core.composition.arithmetic import Expression, along, odd_one_out, split_names
from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.space.space import Provenance

TERMS = ["king", "man", "woman", "C", "C++", "MS-DOS", "MS", "DOS", "x", "ray", "TCP/IP", "2", "F", "Icon (band)", "A*"]


def space_of(terms, vectors):
    return dewe.Space(bare_lexicon(list(terms)), np.array(vectors, np.float32), Provenance("imported", "test"))


SPACE = space_of([*TERMS, "Washington, D.C."], np.random.default_rng(0).normal(size=(len(TERMS) + 1, 8)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("king - man + woman", {"king": 1, "man": -1, "woman": 1}),
        ("KING-man+woman", {"king": 1, "man": -1, "woman": 1}),
        ("king − man -woman", {"king": 1, "man": -1, "woman": -1}),
        ("C++ - C + MS-DOS", {"C++": 1, "C": -1, "MS-DOS": 1}),
        ("C++-C+MS-DOS", {"C++": 1, "C": -1, "MS-DOS": 1}),
        ("C+++king", {"C++": 1, "king": 1}),
        ("MS - DOS", {"MS": 1, "DOS": -1}),
        ('"MS"-"DOS"', {"MS": 1, "DOS": -1}),
        ("-(man - 2 * woman) / 2 + TCP/IP*3", {"man": -0.5, "woman": 1, "TCP/IP": 3}),
        ("2 + .5×2 + king + king", {"2": 1.5, "king": 2}),
        ("(Icon (band) + A*) - C++", {"Icon (band)": 1, "A*": 1, "C++": -1}),
    ],
)
def test_expressions_are_read_as_people_mean_them(text, expected):
    assert {SPACE.terms[row]: scale for row, scale in Expression.read(SPACE, text).terms.items()} == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "A term is missing"),
        ("king +", "A term is missing"),
        ("(king", "never closed"),
        ("king)", "Expected"),
        ("king * man", "scaled by a number"),
        ("king / 0", "divides by zero"),
        ("king - king", "comes to zero"),
        ("kimg + man", "Did you mean: king"),
        ("x-ray + man", "“x-ray” is not"),
        ("F++ + man", r"“F\+\+” is not"),
        ("__import__('os').getcwd()", "not in the vocabulary"),
        ("king+" * 100, "limit"),
        ("(" * 300, "A term is missing"),
    ],
)
def test_an_invalid_expression_is_told_its_cause(text, cause):
    with pytest.raises(dewe.DeweError, match=cause):
        SPACE.calculate(text)


@given(st.lists(st.sampled_from([*TERMS, *'+-*/() ".9é']), max_size=8).map("".join))
def test_any_text_gives_finite_scores_or_a_clear_error(text):
    try:
        assert np.isfinite(SPACE.calculate(text)["score"]).all()
    except dewe.DeweError as error:
        assert str(error).endswith((".", "?"))


def test_sums_and_the_odd_one_out_agree_with_gensim(primer_space):
    peer = KeyedVectors(primer_space.vectors.shape[1])
    peer.add_vectors(primer_space.terms, primer_space.vectors)
    terms, scores = zip(*peer.most_similar(["violin", "dog", "horse"], ["cat"]), strict=True)
    answers = primer_space.calculate("violin + dog - cat + horse")
    assert (tuple(answers["term"]), tuple(answers["score"])) == (terms, pytest.approx(scores, abs=1e-5))
    for names in np.random.default_rng(0).choice(primer_space.terms, (10, 4), replace=False).tolist():
        assert odd_one_out(primer_space, names)["term"][0] == peer.doesnt_match(names)
    with pytest.raises(dewe.DeweError, match="three different"):
        odd_one_out(primer_space, ["dog", "Dog", "cat"])


def test_the_plane_keeps_a_parallelogram():
    square = space_of("abcd", [[1, 1, 1], [1, -1, 1], [-1, 1, 1], [-1, -1, 1]])
    (b, a, c), (d,) = Expression.analogy(square, *"abc").on_a_plane(["d"])
    assert b - a + c == pytest.approx(d, abs=1e-6)
    assert np.linalg.norm(b - a) == pytest.approx(2 / 3**0.5)


def test_an_axis_runs_from_one_pole_to_the_other():
    compass = space_of(["west", "east", "north", "northeast"], [[-1, 0], [5, 0], [0, 1], [3, 4]])
    assert along(compass, compass.terms, "west", "east") == pytest.approx([-1, 1, 0, 0.6])
    with pytest.raises(dewe.DeweError, match="no axis"):
        along(compass, ["north"], "east", "2 * east")


def test_a_name_keeps_its_own_comma():
    assert split_names(SPACE, "king, Washington, D.C.,, man") == ["king", "Washington, D.C.", "man"]


def test_euclid_and_lin_worked_by_hand():
    space = space_of("abcde", [[1, 2, 0], [3, 0, 4], [2, 4, 0], [0, 0, 1], [0, 0, 0]])
    assert space.neighbors("a", measure="euclidean").to_dict("list") == {
        "term": ["c", "d", "b"],
        "score": pytest.approx([5**0.5, 6**0.5, 24**0.5]),
    }
    assert space.neighbors("a", 3, measure="lin").to_dict("list") == {
        "term": ["c", "b", "d"],
        "score": pytest.approx([1, (1 + 3) / (3 + 7), 0]),
    }
    with pytest.raises(dewe.DeweError, match="no negative number"):
        SPACE.neighbors("king", measure="lin")
    with pytest.raises(dewe.DeweError, match="cosine, euclidean, lin"):
        SPACE.neighbors("king", measure="manhattan")
