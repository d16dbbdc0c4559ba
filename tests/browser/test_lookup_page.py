import shutil

from playwright.sync_api import expect

import dewe_core as dewe


def test_more_lengthens_the_list_and_each_row_has_its_whole_sense(trained, visit):
    tab, space = visit(trained, "lookup", description="strings and a bow"), trained.spaces["dewe-plus"]
    tab.shows(space.lookup("strings and a bow", details=True).definition[0])
    expect(tab.answer(8)).not_to_be_attached()
    tab.press("More")
    expect(tab.answer(23)).to_be_attached()


def test_the_dictionary_is_switched_on_the_page_and_a_visit_returns_to_it(own_home, serve, visit, corpus_from):
    pets = corpus_from(*({"title": name, "text": f"a pet that says {name[::-1]}"} for name in ("cat", "dog", "hen")))
    dewe.train(pets, epochs=2).save(own_home / "runs" / "pets")
    (own_home / "runs" / "pets" / ".side").touch()
    server = serve(own_home)
    tab = visit(server, "lookup", description="it says neh")
    tab.choose("Dictionary", pets.name)
    expect(tab.answer()).to_have_text("hen")
    expect(tab.box("Description")).to_have_value("it says neh")

    later = visit(server, "neighbors")
    assert "pets" not in later.query["run"]
    later.page.get_by_role("link", name="Reverse lookup").click()
    expect(later.page.get_by_role("combobox", name="Dictionary")).to_have_value(pets.name)
    later.choose("Dictionary", "primer")
    expect(later.answer()).to_have_text("elephant")


def test_a_dictionary_is_prepared_from_the_page(own_home, serve, visit):
    tab = visit(serve(own_home), "lookup", description="a bowl with holes for draining pasta")
    tab.choose("Dictionary", "plain-words")
    tab.shows("Until plain-words is ready")
    expect(tab.answer()).to_have_text("colander", timeout=240_000)
    assert tab.query["run"][0].startswith("plain-words") and "preparing" not in tab.query


def test_fetched_models_refine_the_list_and_leave_the_columns_alone(own_home, serve, visit, trained, reranker_data):
    shutil.copytree(reranker_data, own_home / "data")
    text = "it hops and has a pouch"
    tab = visit(serve(own_home), "lookup", description=text)
    label = tab.page.get_by_text("Refined by the pretrained models SmolLM2-135M")
    expect(label).to_be_visible(timeout=120_000)
    expect(tab.cell(0, 0)).to_have_text(trained.spaces["skipgram"].lookup(text, method="cosine").term[0])
    first = tab.answer().inner_text()
    tab.answer().click()
    tab.heading(first)
    tab.page.go_back()
    tab.page.get_by_text("Refine with pretrained models").click()
    expect(label).not_to_be_visible()
