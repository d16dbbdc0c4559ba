import math

import numpy as np
import pytest

from dewe_core.classroom import lesson


def test_one_update_by_hand(monkeypatch):
    words, contexts = np.zeros((2, 3, 2))
    words[0], contexts[1], contexts[2] = (1, 0), (0, 1), (0, -1)
    monkeypatch.setattr(lesson, "first_vectors", lambda: (words.copy(), contexts.copy()))
    updates = lesson.context_updates(np.array([0]), 1, np.array([2]), 0)
    # Both scores are 0, so both probabilities are a half.
    assert updates.losses == pytest.approx([2 * math.log(2)])
    assert list(updates.numbers["gradient"]) == ["(0.00, −1.00)", "(−0.50, 0.00)", "(0.50, 0.00)"]
    assert [each.path[-1][0].tolist() for each in updates.vector_groups] == [[1, 0.25], [0.125, 1], [-0.125, -1]]
    twice = lesson.context_updates(np.array([0, 0]), 1, np.array([2]), 0)
    assert twice.vector_groups[0].path[-1].tolist() == [[1, 0.5], [1, 0.5]]


def test_a_window_stays_inside_its_document(primer):
    lines = [" ".join(lesson.names(primer.tokens[number])) for number in range(len(primer.tokens))]
    mentions = lesson.mentions("violin")
    assert len(mentions) == primer.lexicon.counts[primer.lexicon.require("violin")]
    for each in mentions:
        assert any(" ".join(lesson.names([*each.before, each.center, *each.after])) in line for line in lines)


def test_the_sum_on_show_is_the_one_that_the_update_uses():
    numbers, totals = lesson.definition_sum("violin", "tfidf")
    assert numbers["weight"].sum() == pytest.approx(1)
    assert numbers["word"].iloc[-1] in ("a", "is")
    assert lesson.definition_updates("violin", "tfidf", 0).vector_groups[-1].now[0] == pytest.approx(totals[-1])


def test_every_entry_of_the_primer_makes_a_lesson(primer):
    negatives = lesson.draw_negatives(3, 1)
    for term in lesson.names(primer.entries.rows):
        mention = lesson.mentions(term)[0]
        for updates in (
            lesson.context_updates(mention.window(2), mention.center, negatives, 10),
            lesson.definition_updates(term, "tfidf", 10),
        ):
            assert updates.losses[-1] < updates.losses[0], term


def test_the_largest_example_stays_finite():
    for draw, term in enumerate(["violin", "water", "animal", "music"]):
        for mention in lesson.mentions(term)[:5]:
            negatives = lesson.draw_negatives(10, draw)
            updates = lesson.context_updates(mention.window(5), mention.center, negatives, lesson.MOST_UPDATES)
            assert updates.losses[-1] < updates.losses[0]
