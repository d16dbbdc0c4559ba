"""The best answer as a wide list, which pretrained models refine where they have been fetched."""

import html
import time

import streamlit as st

from dewe_core.corpus.document import first_paragraph
from dewe_core.io.spreadsheet import as_csv
from dewe_core.pretrained import installed
from dewe_core.pretrained.reranking import Refined, is_remembered
from dewe_core.retrieval.best_answer import BestAnswer
from dewe_core.retrieval.filters import Filters
from dewe_core.retrieval.ranking import Ranking, rank
from dewe_core.retrieval.result_rows import ResultRow, result_rows
from dewe_core.ui import job_view, lookup_view, url
from dewe_core.ui.navigation import open_term
from dewe_core.ui.run_picker import Shown
from dewe_core.ui.session import is_owner, studio

_ROWS, _MOST_ROWS = 8, 200
_PAUSE = 0.15
"""Seconds to wait for the next key, before the models take the processor."""

_CSS = """
ol { list-style: none; margin: 0; padding: 0 }
li { display: flex; flex-wrap: wrap; gap: 0 1rem; padding: .4rem 0; border-bottom: 1px solid var(--st-border-color) }
.head { flex: 0 0 15rem; overflow-wrap: anywhere }
.sense { flex: 1 1 20rem; overflow-wrap: anywhere; line-height: 1.4 }
.sense, .head { align-self: baseline }
.aside { opacity: .7; font-style: italic; font-size: .85rem }
button { all: unset; cursor: pointer; color: var(--st-link-color) }
button:hover, button:focus-visible { text-decoration: underline }
details { display: inline } details[open] { display: block } summary { display: inline; cursor: pointer }
.synonym:not(:last-of-type)::after { content: "," }
.term { font-weight: 600; font-size: 1.1rem }
"""
_JS = """
export default ({parentElement, data, setTriggerValue}) => {
  const list = parentElement.querySelector("ol");
  list.innerHTML = data;
  list.onclick = ({target}) => { if (target.matches("button")) setTriggerValue("term", target.textContent) };
}
"""
_list = st.components.v2.component("answer_list", html='<ol aria-label="Best answers"></ol>', css=_CSS, js=_JS)


class AnswerList:
    """It draws the fast list at once. Call `refine` when the rest of the page is drawn."""

    def __init__(self, run: Shown, text: str, filters: Filters, meant: str) -> None:
        self._run, self._text, self._filters, self._meant = run, text, filters, meant
        self._refining = _wants_refining(run)
        self._count = url.number("rows", _ROWS, _MOST_ROWS, _ROWS)
        is_refined = self._refining and is_remembered(run.space, text, filters)
        self.ranking = self._rank(is_refined)
        self._place = st.empty()
        self._draw(is_refined)
        self._refining &= not is_refined
        self._controls()

    def refine(self) -> None:
        if self._refining:
            time.sleep(_PAUSE)
            st.empty()  # Streamlit stops a run here if another key has been pressed.
            self.ranking = self._rank(True)
            self._draw(True)

    def _rank(self, refined: bool) -> Ranking:
        scorer = Refined.of(BestAnswer()) if refined else BestAnswer()
        return rank(self._run.space, self._text, scorer, filters=self._filters)

    def _draw(self, refined: bool) -> None:
        rows = result_rows(self.ranking, self._count)
        self._is_full = len(rows) == self._count
        with self._place.container(gap="xsmall"):
            pretrained = f" Refined by the pretrained models {installed.label()}." if refined else ""
            st.caption(f"**Best answers**, from {self._run.label} and the words of each definition.{pretrained}")
            lookup_view.rank_line(self.ranking, self._meant)
            if not rows:
                st.info("No term passes the filters.")
                return
            key = f"answers-{refined}"
            _list(key=key, data="".join(map(_row, rows)), on_term_change=lambda: open_term(st.session_state[key].term))

    def _controls(self) -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            if self._is_full and self._count < _MOST_ROWS:
                more = str(min(3 * self._count, _MOST_ROWS))
                st.button("More", icon=":material/expand_more:", on_click=lambda: url.change(rows=more))
            st.download_button(
                "CSV", self._csv, "best-answer.csv", "text/csv", on_click="ignore", icon=":material/download:"
            )
            if is_owner() and installed.can_rerank():
                url.toggle("Refine with pretrained models", "refine", True)
            elif is_owner() and installed.has_extra():
                job_view.download_button("reranker", "Get pretrained models for better answers (820 MB)")

    def _csv(self) -> bytes:
        table = self.ranking.table(self._count, details=True)
        return as_csv(table.assign(synonyms=table["synonyms"].map(", ".join)))


def _wants_refining(run: Shown) -> bool:
    """A class shares one computer, so students get the fast list. So does a run whose vectors are still moving."""
    if not (is_owner() and url.is_on("refine", True) and installed.can_rerank()) or studio.is_learning(run.id):
        return False
    job = studio.jobs.once("load the reranker", lambda _: installed.models())
    if job.error:
        job_view.watch(job)
    elif job.result is None:
        job_view.rerun_when(lambda: not job.running)
    return job.result is not None


def _row(row: ResultRow) -> str:
    synonyms = " ".join(f'<button class="synonym">{html.escape(name)}</button>' for name in row.synonyms)
    start = first_paragraph(row.definition)
    rest = " ".join(row.definition.split()).removeprefix(start)
    return (
        f'<li><div class="head"><button class="term">{html.escape(row.term)}</button> '
        f'<span class="aside">{html.escape(row.part_of_speech)}</span></div>'
        f'<div class="sense">{html.escape(start)}'
        + (f' <span class="aside">also</span> {synonyms}' if synonyms else "")
        + (f' <details><summary class="aside">read on</summary>{html.escape(rest)}</details>' if rest else "")
        + "</div></li>"
    )
