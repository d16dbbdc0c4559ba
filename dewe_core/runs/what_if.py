"""What if a term had another definition? The answer is a run on an edited copy of the corpus."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from dewe_core import paths
from dewe_core.corpus.corpus import Corpus
from dewe_core.corpus.document import Document
from dewe_core.corpus.loading import load_corpus
from dewe_core.corpus.tokenizer import tidy
from dewe_core.errors import DeweError
from dewe_core.progress import Progress
from dewe_core.runs import corpora, retraining, store
from dewe_core.space.space import Space
from dewe_core.storage import whole_file


def answer(space: Space, name: str, definition: str, progress: Progress) -> str:
    """Retrain a run with a term defined anew, a sense to a line. Returns the new run's id."""
    row = space.lexicon.find(name)
    title = tidy(name) if row is None else space.terms[row]
    if title.endswith(" (word)"):
        raise DeweError(f"An entry already has the name “{title.removesuffix(' (word)')}”. Edit that one.")
    senses = [tidy(line) for line in definition.splitlines() if line.strip()]
    if not title or not any(space.lexicon.read_all(senses).lengths):
        raise DeweError("The definition needs at least one word that the run knows.")
    if title in space and senses == [tidy(sense) for sense in space.definitions(title)]:
        raise DeweError(f"That is the definition that “{title}” already has. Change it first.")
    corpus = edited(corpora.reopen(space.provenance, progress), title, senses, progress)
    return store.add(retraining.retrain(space.provenance, corpus, progress))


def edited(corpus: Corpus, title: str, senses: Sequence[str], progress: Progress) -> Corpus:
    """A copy among the user's own corpora. Its running text is the same, so only the definition differs."""
    progress("Copying the corpus", None)
    digest = hashlib.sha256(json.dumps([corpus.folder.name, title, senses]).encode()).hexdigest()
    file = paths.own_corpora() / f"{corpora.unedited(corpus.name)}{corpora.EDIT}{digest[:6]}.jsonl"
    if not file.exists():
        with whole_file(file) as draft, draft.open("w") as stream:
            stream.writelines(json.dumps(vars(document)) + "\n" for document in _documents(corpus, title, senses))
    return load_corpus(file, progress=progress)


def _documents(corpus: Corpus, title: str, senses: Sequence[str]) -> Iterator[Document]:
    """A title may head several documents, each with senses. The first takes the new ones, and the rest their text."""
    row = corpus.lexicon.find(title)
    entry = corpus.entries.of_term(row) if row is not None and corpus.lexicon.terms[row] == title else None
    first = True
    for number, document in enumerate(corpus.documents):
        if entry is None:
            # Without links to the new entry, the corpus could decide that the word does not mean it.
            mentions = row is not None and corpus.entries.of_term(row) is None and row in corpus.tokens[number]
            yield replace(document, links=[*document.links, title]) if mentions else document
        elif document.title != title:
            yield document
        elif first:
            first, numbers = False, slice(*corpus.entries.sense_starts[entry : entry + 2])
            parts = corpus.entries.parts_of_speech[numbers]
            yield replace(
                document,
                definitions=list(senses),
                parts_of_speech=parts if len(parts) == len(senses) and all(parts) else [],
                categories=corpus.entries.categories[entry],
            )
        else:
            yield Document(text=document.text, links=document.links)
    if first:
        yield Document(title=title, text="", definitions=list(senses))


def changes(before: Space, after: Space) -> list[str]:
    """If the two are on copies of one corpus, the terms whose definitions differ."""
    names = before.provenance.corpus, after.provenance.corpus
    if names[0] == names[1] or len({*map(corpora.unedited, names)}) > 1 or not after.entries:
        return []

    def senses(space: Space) -> dict[str, list[str]]:
        entries = space.require_entries()
        return {space.terms[row]: entries.senses(entry) for entry, row in enumerate(entries.rows.tolist())}

    old = senses(before) if before.entries else {}
    return [term for term, new in senses(after).items() if old.get(term) != new]
