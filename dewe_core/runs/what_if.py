"""What if a term had another definition? The answer is a run on an edited copy of the corpus."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from dewe_core import paths
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.document import Document
from dewe_core.corpus.edits import EDIT, unedited
from dewe_core.corpus.identity import Identity
from dewe_core.corpus.loading import load_corpus
from dewe_core.corpus.tokenizer import tidy, unmarked
from dewe_core.errors import DeweError
from dewe_core.io.storage import whole_file
from dewe_core.progress import Progress
from dewe_core.runs import corpora, retraining, store
from dewe_core.space.space import Space


def answer(space: Space, name: str, definition: str, in_text: bool, progress: Progress) -> str:
    """Retrain a run with a new definition of a term, which has one sense on each line. Returns the new run's id."""
    row = space.lexicon.find(name)
    title = tidy(name) if row is None else space.terms[row]
    if title != unmarked(title):
        raise DeweError(f"An entry already has the name “{unmarked(title)}”. Edit that one.")
    senses = [tidy(line) for line in definition.splitlines() if line.strip()]
    if not title or not any(space.lexicon.read_all(senses).lengths):
        raise DeweError("The definition needs at least one word that the run knows.")
    if title in space and senses == [tidy(sense) for sense in space.definitions(title)]:
        raise DeweError(f"That is the definition that “{title}” already has. Change it first.")
    corpus = edited(corpora.reopen_for(space, progress), title, senses, in_text, progress)
    return store.add(retraining.retrain(space.provenance, corpus, progress))


def edited(corpus: Corpus, title: str, senses: Sequence[str], in_text: bool, progress: Progress) -> Corpus:
    """A copy among the user's own corpora.

    A dictionary's definitions are also part of its running text. That copy of them changes only with `in_text`.
    """
    progress("Copying the corpus", None)
    digest = hashlib.sha256(json.dumps([corpus.digest, title, senses, in_text]).encode()).hexdigest()
    file = paths.own_corpora() / f"{unedited(corpus.name)}{EDIT}{digest[:6]}.jsonl"
    row = corpus.lexicon.find(title)
    entry = None if row is None or corpus.lexicon.terms[row] != title else corpus.entries.of_term(row)
    documents = _added(corpus, title, senses) if entry is None else _redefined(corpus, entry, senses, in_text)
    Identity.of(corpus.name, corpus.origin, corpus.digest).pass_on(file.stem)
    with whole_file(file) as draft, draft.open("w") as stream:
        stream.writelines(json.dumps(vars(document)) + "\n" for document in documents)
    language = corpus.origin.get("language", corpus.lexicon.language)
    return load_corpus(file, language=language, progress=progress)


def _added(corpus: Corpus, title: str, senses: Sequence[str]) -> Iterator[Document]:
    row = corpus.lexicon.find(title)
    is_word = row is not None and corpus.entries.of_term(row) is None
    for number, document in enumerate(corpus.documents):
        # Without links to the new entry, the corpus could decide that the word does not mean it.
        mentions = is_word and row in corpus.tokens[number]
        yield replace(document, links=[*document.links, title]) if mentions else document
    yield Document(title=title, text="", definitions=list(senses))


def _redefined(corpus: Corpus, entry: int, senses: Sequence[str], in_text: bool) -> Iterator[Document]:
    """An entry may be several documents. The first takes the new senses, and the others stay as running text."""
    entries, first = corpus.entries, int(np.argmax(corpus.document_entries == entry))
    old = [tidy(sense) for sense in entries.senses(entry)]
    dropped, added = [sense for sense in old if sense not in senses], [sense for sense in senses if sense not in old]
    parts = entries.parts_of_speech[entries.sense_starts[entry] : entries.sense_starts[entry + 1]]
    for number, document in enumerate(corpus.documents):
        if corpus.document_entries[number] != entry:
            yield document
            continue
        text = tidy(document.text)
        if in_text and any(sense in text for sense in old):
            for sense in dropped:
                text = text.replace(sense, "", 1)
            text = " ".join([*added, text]) if number == first else text
        if number == first:
            parts = parts if len(parts) == len(senses) and all(parts) else []
            categories = entries.categories[entry]
            yield replace(document, text=text, definitions=list(senses), parts_of_speech=parts, categories=categories)
        else:
            yield Document(text=text, links=document.links)


def changes(before: Space, after: Space) -> list[str]:
    """If the two are on copies of one corpus, the terms whose definitions differ."""
    old_run, new_run = before.provenance, after.provenance
    if old_run.corpus == new_run.corpus or not old_run.identity.matches(new_run.identity) or not after.entries:
        return []

    def senses(space: Space) -> dict[str, list[str]]:
        entries = space.require_entries()
        return {space.terms[row]: entries.senses(entry) for entry, row in enumerate(entries.rows.tolist())}

    old = senses(before) if before.entries else {}
    return [term for term, new in senses(after).items() if old.get(term) != new]
