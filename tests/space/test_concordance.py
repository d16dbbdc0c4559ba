import pytest

from dewe_core import DeweError
from dewe_core.space.concordance import concordance


def test_mentions_are_shown_as_written_under_any_name(corpus_from):
    corpus = corpus_from(
        {"title": "Ada Lovelace", "text": "A mathematician.", "aliases": ["Countess of Lovelace"]},
        {"title": "Notes", "text": "In 1843,  the [[Countess of Lovelace]] wrote (long) notes on it."},
        {"text": "[[Ada Lovelace]]'s program"},
    )
    assert concordance(corpus, "ada lovelace", window=2).to_numpy().tolist() == [
        ["1843, the", "Countess of Lovelace", "wrote (long", "Notes"],
        ["", "Ada Lovelace", "'s program", ""],
    ]
    assert concordance(corpus, "Notes").document.isin(["Notes"]).all()


def test_every_mention_is_found_and_a_sample_spans_the_corpus(primer):
    for term in primer.lexicon.terms[20:2000:97]:
        lines = concordance(primer, term, most=10_000)
        assert len(lines) == primer.lexicon.counts[primer.lexicon.require(term)]
        assert {primer.lexicon.read(words)[0].term for words in lines.mention} == {primer.lexicon.require(term)}
    everything, sample = concordance(primer, "water", most=10_000), concordance(primer, "water", most=2)
    assert sample.to_numpy().tolist() == everything.iloc[[0, -1]].to_numpy().tolist()


def test_an_entry_that_is_never_mentioned_has_no_lines(corpus_from):
    corpus = corpus_from({"title": "Quokka", "text": "A small marsupial."})
    assert concordance(corpus, "Quokka").empty
    with pytest.raises(DeweError, match="not in the vocabulary"):
        concordance(corpus, "wombat")
