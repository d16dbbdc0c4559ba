"""No page answers from an untrained vector, or compares runs on unequal terms."""

from playwright.sync_api import expect

import dewe_core as dewe
from dewe_core.corpus.document import Document
from dewe_core.corpus.loading import corpus_of

PAIR = ["skipgram", "dewe"]
NEVER = "“okapi” was never seen in text"


def test_an_untrained_term_is_never_seen_in_text(primer, home, serve, visit):
    corpus = corpus_of([*primer.documents, Document(title="okapi", text="A shy forest animal.")])
    for model in PAIR:
        (space := dewe.train(corpus, model, dim=16, epochs=3, threads=1)).save(home / "runs" / model)
    tab = visit(serve(home))
    for page, query in [("", {}), ("neighbors", {}), ("map", {"view": "PCA", "find": "okapi", "points": 5000})]:
        tab.open(page, run=PAIR, term="okapi", **query)
        tab.shows(NEVER)
        expect(tab.cell(0, 0)).to_have_text(space.neighbors("okapi").term[0])
        expect(tab.page.get_by_test_id("stDataFrame")).to_have_count(1)
    tab.shows("never seen in text, and so are left off the map: 1.")
    assert tab.marked(0) == {} and tab.marked(1)["center"] == {"okapi"}

    for page, query in [
        ("term", {"term": "okapi", "view": "Through training"}),
        ("lookup", {"description": "a shy animal", "meant": "okapi"}),
        ("compose", {"modifier": "big", "head": "okapi"}),
    ]:
        tab.open(page, run=PAIR, **query)
        tab.shows(NEVER)
    tab.open("arithmetic", run=PAIR, view="Axes", placed="dog, okapi")
    tab.shows("Never seen in text: okapi")


def test_only_the_best_answer_repairs_spelling(trained, visit):
    tab = visit(trained, "lookup", run="dewe", description="elephnt strings")
    tab.shows("“elephnt”: spelling corrected")
    tab.shows("“elephnt”: ignored")
    expect(tab.cell(0, 0)).to_have_text(trained.spaces["dewe"].lookup("strings", method="cosine").term[0])


def test_a_run_and_its_imported_copy_answer_alike(own_home, serve, visit, trained, tmp_path):
    trained.spaces["dewe"].export(tmp_path / "copy.bin")
    dewe.load(tmp_path / "copy.bin").save(own_home / "runs" / "copy")
    server, runs = serve(own_home), ["dewe", "copy"]
    tab = visit(server, "lookup", run=runs, description="the planet with bright rings")
    expect(tab.cell(1, 0)).to_be_attached()
    assert [row["term"] for row in tab.downloaded(1)] == [row["term"] for row in tab.downloaded(2)]

    tab.open("errors", run=runs)
    for text in ("Only DEWE (0)", "Only copy (0)"):
        tab.shows(text)
    ranks = tab.page.get_by_text("is at rank")
    expect(ranks).to_have_count(2)
    assert len(set(ranks.all_inner_texts())) == 1
