"""Building the files of a `Corpus` from a stream of documents. Memory grows with the vocabulary, not the text."""

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from dewe_core.arrays import Ints, Ragged, renumbering, starts_of
from dewe_core.corpus.corpus import DOCUMENTS, INDEX, TOKENS, Index
from dewe_core.corpus.detection import with_language
from dewe_core.corpus.document import DEFINITION_WORDS, Document, Redirect, opening
from dewe_core.corpus.entries import Entries
from dewe_core.corpus.headwords import Graph, Headword, Headwords
from dewe_core.corpus.languages import ENGLISH, require_language
from dewe_core.corpus.lexicon import Lexicon
from dewe_core.corpus.linking import Candidates, link
from dewe_core.corpus.phrases import Phrases
from dewe_core.corpus.spellings import Spellings, Words, mapped
from dewe_core.corpus.tokenizer import TOKENIZER_VERSION, TOKENIZERS, WORD_MARK, Case, is_word, tidy
from dewe_core.errors import DeweError
from dewe_core.io.storage import write_record
from dewe_core.progress import Progress
from dewe_core.version import AS_IN_VERSION_1


def build(
    source: Iterable[Document | Redirect], name: str, folder: Path, progress: Progress, language: str = ""
) -> None:
    """Write the corpus into `folder`. The language is detected unless it is named."""
    source, language = with_language(source, require_language(language))
    language, version = (ENGLISH, 1) if language == AS_IN_VERSION_1 else (language, TOKENIZER_VERSION)
    tokenizer = TOKENIZERS[version](language)
    spellings, headwords = Spellings(tokenizer), Headwords()
    spelled_file, linked_file = folder / "spelled.int32", folder / "linked.int32"
    text, document_offsets = _ingest(source, spellings, headwords, folder / DOCUMENTS, spelled_file, progress)

    progress("Linking names", None)
    graph = headwords.resolve(tokenizer)
    candidates = Candidates.of(graph, tokenizer)
    spelled_names = spellings.number(candidates.names)
    senses = spellings.number([opening(sense) for entry in headwords.by_title.values() for sense in entry.definitions])
    spelling_counts = _count(text, len(spellings.numbers))
    words = Words(spellings, spelling_counts, spelled_names)
    if not any(map(is_word, words.spellings)):
        raise DeweError(f"{name} holds no words.")
    phrases, meanings = link(text, words, candidates, spelled_names, graph)

    # Until they are counted, terms are numbered as the entries and then the words.
    ordinary = np.where([is_word(word) for word in words.written], len(graph.titles) + np.arange(phrases.words), -1)
    meanings[: phrases.words] = np.where(meanings[: phrases.words] < 0, ordinary[:, None], meanings[: phrases.words])
    size = len(graph.titles) + phrases.words
    tokens = _write_terms(text, words, phrases, meanings, linked_file)

    progress("Counting terms", None)
    counts = _count(tokens, size)
    order = np.argsort(-counts, kind="stable")
    order = order[(counts[order] > 0) | (order < len(graph.titles))]
    rows = renumbering(order, size)
    with (folder / TOKENS).open("wb") as stream:
        for _, batch in tokens.batches():
            stream.write(rows[batch.values].data)

    names = graph.titles + _display_names(words, spelling_counts, meanings, graph)
    lexicon = Lexicon(
        terms=[names[term] for term in order.tolist()],
        counts=counts[order],
        idf=inverse_document_frequencies(tokens, size)[order],
        aliases={alias: int(rows[entry]) for alias, entry in graph.aliases.items()},
        words=words.written,
        word_counts=np.bincount(words.of_spelling, spelling_counts).astype(np.int64),
        phrases=phrases,
        meanings=rows[meanings],
        min_count=0,
        language=language,
        tokenizer_version=version,
        variants=words.variants,
    )
    sense_terms, _ = phrases.segment(*words.fold(senses), lexicon.meanings)
    read_senses = Ragged(sense_terms, senses.starts).where(sense_terms >= 0)
    entries = _entries(list(headwords.by_title.values()), graph, rows, read_senses)
    index = Index(
        lexicon, entries, tokens.starts, document_offsets, graph.document_entries, graph.links,
        graph.resolved, graph.dangling,
    )  # fmt: skip
    write_record(index, folder / INDEX)

    del text, tokens, batch  # Windows will not delete a file that is still mapped.
    spelled_file.unlink()
    linked_file.unlink()


def _ingest(
    source: Iterable[Document | Redirect],
    spellings: Spellings,
    headwords: Headwords,
    documents_file: Path,
    spelled_file: Path,
    progress: Progress,
) -> tuple[Ragged, Ints]:
    """Store each document and its spellings. Returns the spellings, and where each document was stored."""
    lengths: list[int] = []
    sizes: list[int] = []
    with documents_file.open("wb") as documents, spelled_file.open("wb") as spelled:
        for item in source:
            if isinstance(item, Redirect):
                headwords.redirect(item)
                continue
            title = tidy(item.title)
            by_default = [opening(item.text)] if title and item.text.strip() else []
            document = replace(item, title=title, definitions=item.definitions or by_default)
            headwords.add(document)
            sizes.append(documents.write(json.dumps(vars(document)).encode() + b"\n"))
            lengths.append(spelled.write(spellings.pack(document.text)) // 4)
            if len(sizes) % 200 == 1:
                progress(f"Reading document {len(sizes):,}", None)
    return Ragged(mapped(spelled_file), starts_of(lengths)), starts_of(sizes)


def _write_terms(text: Ragged, words: Words, phrases: Phrases, meanings: Ints, file: Path) -> Ragged:
    def segmented(_: slice, batch: Ragged) -> Ragged:
        terms = phrases.segment(*words.fold(batch), meanings)[0]
        return Ragged(terms, batch.starts).where(terms >= 0)

    lengths = []
    with file.open("wb") as stream:
        for read in text.map_batches(segmented):
            stream.write(read.values.data)
            lengths.append(read.lengths)
    return Ragged(mapped(file), starts_of(np.concatenate(lengths)))


def _count(text: Ragged, size: int) -> Ints:
    return sum((np.bincount(batch.values, minlength=size) for _, batch in text.batches()), np.zeros(size, np.int64))


def inverse_document_frequencies(tokens: Ragged, size: int) -> np.ndarray:
    """Each passage as long as a definition counts as a document, so one book will do."""

    def passage_frequencies(_: slice, batch: Ragged) -> Ints:
        cuts = starts_of(-(-batch.lengths // DEFINITION_WORDS))
        cut = Ragged(np.empty(cuts[-1], np.int8), cuts)
        starts = np.append(batch.starts[cut.owners] + cut.positions * DEFINITION_WORDS, len(batch.values))
        return np.bincount(Ragged(batch.values, starts).bags(size).indices, minlength=size)

    passages = np.ceil(tokens.lengths / DEFINITION_WORDS).sum()
    frequencies = sum(tokens.map_batches(passage_frequencies))
    return np.log((passages + 1) / (frequencies + 0.5)).astype(np.float32)


def _display_names(words: Words, spelling_counts: Ints, meanings: Ints, graph: Graph) -> list[str]:
    """The most common spelling of each ordinary word, with `WORD_MARK` added if an entry has the same name."""
    # Sentences capitalize words that are not names, so lower case is given more weight.
    weights = spelling_counts * np.where(words.cases == Case.LOWER, 4, 1)
    weights[meanings[words.of_spelling, words.cases] < len(graph.titles)] = -1
    order = np.argsort(-weights, kind="stable")
    _, usual = np.unique(words.of_spelling[order], return_index=True)
    taken = {*graph.titles, *graph.aliases}
    names = [words.spellings[spelling] for spelling in order[usual].tolist()]
    for word in range(len(names)):
        while names[word] in taken:
            names[word] += WORD_MARK
    return names


def _entries(headwords: list[Headword], graph: Graph, rows: Ints, senses: Ragged) -> Entries:
    links: list[dict[int, None]] = [{} for _ in headwords]
    for source, target in zip(
        graph.document_entries[graph.links.owners].tolist(), graph.links.values.tolist(), strict=True
    ):
        if source not in (-1, target):
            links[source][target] = None
    numbers = {title: entry for entry, title in enumerate(graph.titles)}
    antonyms = ([numbers[name] for name in dict.fromkeys(entry.antonyms) if name in numbers] for entry in headwords)
    dictionaries = [name for entry in headwords for name in entry.dictionaries]
    return Entries(
        rows=rows[: len(headwords)],
        categories=[list(entry.categories) for entry in headwords],
        links=Ragged.of(list(targets) for targets in links),
        sense_starts=starts_of([len(entry.definitions) for entry in headwords]),
        definitions=[sense for entry in headwords for sense in entry.definitions],
        parts_of_speech=[part for entry in headwords for part in entry.parts_of_speech],
        sense_terms=senses.where(senses.positions < DEFINITION_WORDS),
        antonyms=Ragged.of(antonyms),
        dictionaries=dictionaries if any(dictionaries) else [],
    )
