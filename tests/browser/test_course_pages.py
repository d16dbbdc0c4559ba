import re

from playwright.sync_api import expect

import dewe_core as dewe
from dewe_core.composition.arithmetic import odd_one_out
from dewe_core.models.counting.count_views import Counted
from dewe_core.models.settings import Settings


def view(tab, name):
    tab.page.get_by_role("radio", name=name).click()


def test_counts_follows_a_word_and_trains_what_it_lacks(serve, visit, tmp_path, primer, primer_space):
    primer_space.save(tmp_path / "runs" / "earlier")
    server = serve(tmp_path)
    tab = visit(server, "counts")
    expect(tab.cell(0, 0, column=1)).to_have_text(re.compile("violin", re.IGNORECASE))
    tab.choose("Co-occurrence", "Document")
    expected = Counted(primer, Settings(cooccurrence="document")).contexts("violin", "count")
    expect(tab.cell(1, 0)).to_have_text(expected["context"][0])

    tab.choose("Weighting", "PMI")
    tab.choose("Reduction", "LDA")
    tab.page.get_by_role("button", name="Reduce the whole table").click()
    tab.shows("LDA cannot take pmi weights")
    tab.choose("Weighting", "Raw count")
    tab.page.get_by_role("button", name="Reduce the whole table").click()
    expect(tab.cell(5, 0)).to_be_attached()
    expect(tab.page.get_by_role("progressbar")).to_have_count(0)
    (saved,) = (tmp_path / "runs").glob("primer-counts-*")
    space = dewe.load(saved)
    assert [space.provenance.settings[name] for name in ("cooccurrence", "reduction")] == ["document", "lda"]
    expect(tab.cell(5, 0)).to_have_text(space.neighbors("violin").term[0])

    view(tab, "Skip-gram and PMI")
    tab.page.get_by_role("button", name="Train skip-gram").click()
    tab.shows(re.compile(r"random pairs .* r = 0\.\d\d"))

    tab = visit(server, "neighbors", run=[saved.name, "earlier"])
    view(tab, "Lin")
    tab.shows("Lin's measure needs vectors with no negative number")
    expect(tab.cell(0, 0)).to_have_text(space.neighbors("violin", measure="lin").term[0])


def test_the_form_shows_only_the_settings_of_the_chosen_models(trained, visit):
    tab = visit(trained)
    tab.new_training()
    tab.shows("Negatives")
    expect(tab.page.get_by_role("combobox", name="Reduction")).to_have_count(0)
    tab.choose("Models", "Counts")
    tab.page.keyboard.press("Escape")
    tab.choose("Count weights", "Log-likelihood ratio")


def test_arithmetic(trained, visit):
    space = trained.spaces["dewe"]
    tab = visit(trained, "arithmetic", run="dewe", a="dog", b="cat", c="violin")
    expect(tab.cell(0, 0)).to_have_text(space.analogy("dog", "cat", "violin").term[0])
    expect(tab.page.locator(".annotation-arrow-g")).to_have_count(2)

    view(tab, "Expression")
    box = tab.page.get_by_role("searchbox", name="Expression")
    box.fill("violin - 0.5*(dog + horse)")
    tab.shows(f"violin − 0.5 × dog − 0.5 × horse ≈ {space.calculate('violin - 0.5*(dog + horse)').term[0]}")
    box.fill("<b>bold<b> + dog")
    tab.shows("“<b>bold<b>” is not in the vocabulary")

    view(tab, "Odd one out")
    tab.page.get_by_role("searchbox", name="Terms, with commas between").fill("dog, cat, horse, violin")
    odd = odd_one_out(space, ["dog", "cat", "horse", "violin"]).term[0]
    expect(tab.page.get_by_role("heading", name=odd, exact=True)).to_be_visible()

    view(tab, "Axes")
    tab.page.get_by_role("searchbox", name="Terms to place").fill("dog, rose, qqq")
    tab.shows("Not in the vocabulary: qqq")
    expect(tab.page.locator(".textpoint")).to_have_text(["dog", "rose"])


def test_compose_opens_every_method_on_an_example(trained, visit):
    tab = visit(trained, "compose", run="skipgram")
    expect(tab.cell(1, 2)).to_have_text("multiplicative")
    view(tab, "Decomposition")
    expect(tab.cell(1, 1)).to_have_text("Modifier, addition")
    view(tab, "Plausibility")
    tab.shows(re.compile(r"Density 0\.\d\d: above \d+% of attested phrases"))
    view(tab, "Lexical function")
    tab.page.get_by_role("searchbox", name="Modifier").fill("violin")
    tab.shows("too few examples of “violin” before another word")
    view(tab, "Affixes")
    expect(tab.cell(1, 1)).to_have_text("Bare stem")
    tab.page.get_by_role("searchbox", name="Affix").fill("-ify")
    tab.shows("too few examples of a stem")


def test_the_courses_tasks_are_on_the_evaluate_page(serve, visit, tmp_path, real_data, primer_space):
    primer_space.save(tmp_path / "runs" / "run")
    tab = visit(serve(tmp_path, DEWE_DATA=str(real_data)), "evaluate", task="Analogy")
    tab.shows("all sections")
    for task, test in {"Categorization": "BLESS", "Phrase similarity": "verb-object"}.items():
        tab.choose("Task", task)
        tab.shows(test)
