import numpy as np
import pytest

import dewe_core as dewe
from dewe_core.corpus.bare_lexicon import bare_lexicon
from dewe_core.evaluation.task import OwnFiles
from dewe_core.evaluation.term_matching import trained_rows
from dewe_core.evaluation.word_pairs import read_pairs
from dewe_core.evaluation.word_similarity import evaluate
from dewe_core.space.space import Provenance, Space


def space_of(**vectors):
    return Space(bare_lexicon(list(vectors)), np.float32(list(vectors.values())), Provenance("imported", "test"))


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "pairs.csv").write_text(text, encoding="utf-8")
        return tmp_path / "pairs.csv"

    return save


@pytest.mark.parametrize(
    "text",
    [
        "id,word1,word2,n_raters,mean rating\n1,cat,dog,12,7.5\n2,sun,moon,14,6\n",
        "#,word1,word2,nRaters,SD,meanRating\n1,cat,dog,12,0.4,7.5\n2,sun,moon,14,0.9,6\n",
        "pair id,POS,first,second,rating SD,Score\np1,N,cat,dog,0.4,7.5\np2,N,sun,moon,0.9,6\n",
        "relation,w1,w2,number of ratings,similarity\nco,cat,dog,12,7.5\nco,sun,moon,14,6\n",
        "Word 1,Word 2,1,2,Human (mean)\ncat,dog,7,8,7.5\nsun,moon,6,6,6\n",
        "word1,word2,rating 1,rating 2,average\ncat,dog,7,8,7.5\nsun,moon,6,6,6\n",
        "word1,word2,POS,SimLex999,conc(w1),SimAssoc333,SD(SimLex)\ncat,dog,N,7.5,4.1,1,0.4\nsun,moon,N,6,4.9,0,0.9\n",
        "Nr;Wort 1;Wort 2;Bewertung\n1;cat;dog;7,5\n2;sun;moon;6\n",
        "word1,word2,similarity,rating\ncat,dog,0.1,7.5\nsun,moon,0.2,6\n",
        "1,cat,dog,12,7.5\n2,sun,moon,14,6\n",
        "単語1,単語2,評定\ncat,dog,７．５\nsun,moon,６\n",
    ],
)
def test_the_headings_say_which_columns_count(saved, text):
    assert read_pairs(saved(text)).to_numpy().tolist() == [["cat", "dog", 7.5], ["sun", "moon", 6]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("word1,word2,similarity,relatedness\ncat,dog,7.5,8\nsun,moon,6,9\n", "“similarity”, “relatedness”"),
        ("mot 1,mot 2,juges,note\ncat,dog,12,7.5\nsun,moon,14,6\n", "“juges”, “note”"),
        ("cat,dog,0.4,7.5\nsun,moon,0.9,6\n", "column 3, column 4"),
        ("id,word1,word2,n_raters\n1,cat,dog,12\n2,sun,moon,14\n", "no ratings"),
        ("word1,word2,rating\n", "needs two columns"),
    ],
)
def test_a_doubtful_rating_is_refused(saved, text, cause):
    with pytest.raises(dewe.DeweError, match=cause):
        read_pairs(saved(text))


def test_an_exact_spelling_wins_in_a_user_s_pairs(saved):
    space = space_of(sir=[1, 0], sır=[0, 1], Polish=[1, 0], polish=[0, 1], east=[1, 0], cell_wall=[1, 0])
    pairs = saved("sir,east,1\nsır,east,2\nPolish,east,3\npolish,east,4\nCell Wall,east,5\n")
    rows = evaluate(space, OwnFiles(pairs=[pairs])).rows["pairs", ""]
    assert rows.sort_values("rating")["cosine"].tolist() == [1, 0, 1, 0, 1]


def test_the_benchmarks_take_the_most_frequent_case_but_not_another_letter():
    space = space_of(sır=[0, 1], Sir=[1, 0], sir=[1, 1])
    assert trained_rows(space, ["sir", "sır"]).tolist() == [1, 0]


def test_terms_match_across_vocabularies_with_spaces_or_underscores(corpus_from):
    lexicon = corpus_from({"title": "Cell wall", "aliases": ["murus"], "text": "layer"}).lexicon
    row = lexicon.find("Cell wall")
    assert lexicon.match(["cell_wall", "CELL_WALL", "cell wall", "murus"]).tolist() == [row, row, row, -1]
    imported = bare_lexicon(["cell_wall", "Cell_Wall"])
    assert imported.match(["cell wall", "Cell Wall", "CELL WALL", "cell"]).tolist() == [0, 1, 0, -1]
