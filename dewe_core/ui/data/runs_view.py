"""The Data page's runs: opening vectors from another tool, and renaming, downloading and deleting."""

from functools import partial

import pandas as pd
import streamlit as st

from dewe_core.corpus.catalog import NEEDS_PRETRAINED_EXTRA
from dewe_core.pretrained import encoders
from dewe_core.pretrained.installed import has_extra
from dewe_core.runs import corpora, labels, own_corpora, store, transfers
from dewe_core.runs.opening import pretrained_vectors
from dewe_core.server.actions import IMPORT_VECTORS
from dewe_core.space.exchange.importing import remarks
from dewe_core.ui import job_view, run_picker, table_view, url
from dewe_core.ui.data.widgets import confirm_deletion, source_box
from dewe_core.ui.session import actions, studio
from dewe_core.ui.text import plain, showing_errors

_DOWNLOADS = {
    transfers.WHOLE_RUN: "The whole run (zip)",
    transfers.WITH_NOTES: "The run and your notes (zip)",
    "word2vec": "word2vec text",
    "word2vec-binary": "word2vec binary",
    "glove": "GloVe",
    "projector": "TensorBoard Projector (zip)",
}
_LENDING_HELP = "It then serves as a reverse dictionary alone. Beside a run that has entries, it borrows those anyway."


def importer() -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        source = source_box(
            "Vectors", "A run's zip, or word2vec, GloVe or fastText vectors", "Or a path on this computer"
        )
        model = _pretrained_choice(disabled=bool(source))
    with right:
        usual = _usual_limit(model) if model else None
        placeholder = f"{usual:,}" if usual else "All rows"
        limit = st.number_input("Read only the first rows", 1, None, None, 10_000, placeholder=placeholder)
        st.caption("These files list the most frequent words first, so 100,000 rows are plenty for a lecture.")
        choices = corpora.available(store.listing()[0])
        lender = st.pills("Lend it the entries of", choices, format_func=plain, help=_LENDING_HELP)
    source = source or model
    about = own_corpora.version_of(source), limit, lender
    if st.button("Open", type="primary", disabled=not source or studio.jobs.is_running(IMPORT_VECTORS)):
        actions().import_vectors(source, limit, about, choices[lender].origin if lender else None)
        st.rerun()
    run = job_view.watch_with_stop(IMPORT_VECTORS, about)
    if run and store.folder_of(run.id).exists():
        terms, dim = studio.space(run.id).vectors.shape
        st.success(plain(f"Opened {terms:,} terms of {dim} dimensions, and saved them as the run {run.id}."))
        for remark in remarks(run.provenance):
            st.warning(plain(remark))
        if st.button("Explore them", icon=":material/hub:"):
            _explore(run.id)


def _pretrained_choice(disabled: bool) -> str:
    offers = {name: data_set.about for name, data_set in pretrained_vectors().items()}
    if has_extra():
        offers[encoders.USUAL] = "MiniLM: a sentence-transformer, which reads a description whole, 90 MB"
    others = "For another sentence-transformer, type its name on the hub in place of a path."
    model = st.pills(
        "Or a pretrained model",
        offers,
        format_func=lambda name: offers[name].partition(":")[0],
        help=others if has_extra() else plain(f"Sentence-transformers open here too. {NEEDS_PRETRAINED_EXTRA}"),
        disabled=disabled,
    )
    if not model or disabled:
        return ""
    st.caption(plain(f"{offers[model]}. It is downloaded once."))
    return model


def _usual_limit(model: str) -> int | None:
    return pretrained_vectors()[model].limit if model in pretrained_vectors() else encoders.WORDS


def manager() -> None:
    saved, damaged = store.listing()
    if not (saved or damaged):
        st.info("There is no saved run yet. A training is saved when it ends or is stopped.")
        return
    ids = [run.id for run in saved] + list(damaged)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        run_id = url.menu("Run", ids, "managed")
        if st.button("Show", icon=":material/hub:", disabled=run_id in damaged):
            _explore(run_id)
        if st.button("Rename", icon=":material/edit:"):
            _rename(run_id)
        with st.popover("Download", icon=":material/download:", disabled=run_id in damaged):
            for format, label in _DOWNLOADS.items():
                content, name = partial(actions().download_run, run_id, format), transfers.download_name(run_id, format)
                st.download_button(label, content, name, on_click="ignore", type="tertiary")
        if st.button("Delete", icon=":material/delete:"):
            confirm_deletion(run_id, "This run cannot be brought back.", partial(actions().delete_run, run_id))
    if run_id in damaged:
        st.warning(plain(damaged[run_id]))
    rows = [
        (run.id, made.model, made.corpus, made.settings.get("dim"), run.started, labels.stopped_at(made) or "finished")
        for run in saved
        for made in [run.provenance]
    ]
    headings = ["run", "model", "corpus", "dimensions", "started", "state"]
    st.space("small")  # Room for the table's toolbar, which would cover the Delete button.
    table_view.table(pd.DataFrame(rows, columns=headings), "runs", terms=())


@st.dialog("Rename this run")
def _rename(run_id: str) -> None:
    with st.form("rename", border=False):
        name = st.text_input("New name", run_id, help="Links that use the old name stop working.").strip()
        if st.form_submit_button("Save", type="primary"):
            with showing_errors():
                actions().rename_run(run_id, name)
                run_picker.show([name if shown == run_id else shown for shown in url.get_all("run")])
                url.change(managed=name)
                st.rerun()


def _explore(run_id: str) -> None:
    st.switch_page("pages/neighbors.py", query_params={"run": run_id})
