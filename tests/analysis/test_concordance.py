import pytest

from dewe_core import DeweError
from dewe_core.analysis.concordance import concordance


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


def test_a_long_document_gives_the_lines_that_reading_all_of_it_would(corpus_from):
    # The long words at first throw off the guess at where a term is.
    words = [f"{'long' * 10 * (n < 900)}w{n}" if n % 50 else "target" for n in range(3001)]
    lines = concordance(corpus_from({"text": " ".join(words)}), "target", most=100, window=3)
    assert list(lines.before) == [" ".join(words[max(n - 3, 0) : n]) for n in range(0, 3001, 50)]
    assert list(lines.after) == [" ".join(words[n + 1 : n + 4]) for n in range(0, 3001, 50)]
