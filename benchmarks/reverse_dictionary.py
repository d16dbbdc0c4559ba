"""Our reverse dictionary beside BM25 and all-MiniLM-L6-v2, with and without a frequency prior.

python benchmarks/reverse_dictionary.py foldoc [--no-minilm]

Needs the `benchmarks` extra. Each peer's prior is weighted as suits it best on benchmarks/tuning, where our own
weights come from too. A difference is ours less the peer's, with a paired bootstrap interval.
"""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

import bm25s
import numpy as np
import Stemmer
from scipy import stats

import dewe_core as dewe
from dewe_core.arrays import Ragged, unit
from dewe_core.corpus.document import opening
from dewe_core.evaluation.descriptions import DescriptionSet, description_sets, read_descriptions
from dewe_core.evaluation.reverse_dictionary import ranks
from dewe_core.models.settings import Settings
from dewe_core.models.training import Training

Scorer = Callable[[Sequence[str]], np.ndarray]
MISSING = 10**9


def bm25(corpus: dewe.Corpus) -> Scorer:
    """Stemmed, over each entry's whole text."""
    texts = [""] * len(corpus.entries)
    for entry, document in zip(corpus.document_entries, corpus.documents, strict=True):
        texts[entry] += " ".join([document.title, *document.definitions, document.text])

    def tokens(texts: Sequence[str]) -> list[list[str]]:
        return bm25s.tokenize(list(texts), stemmer=Stemmer.Stemmer("english"), return_ids=False, show_progress=False)

    index = bm25s.BM25()
    index.index(tokens(texts), show_progress=False)
    return lambda queries: np.array([index.get_scores(words or ["?"]) for words in tokens(queries)])


def minilm(corpus: dewe.Corpus) -> Scorer:
    """Over "title: definition" for each sense. An entry scores as its best sense."""
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Padding, Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(hf_hub_download("Xenova/all-MiniLM-L6-v2", "tokenizer.json")).compile()
    session = onnxruntime.InferenceSession(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"))

    def embed(texts: Sequence[str]) -> np.ndarray:
        vectors = np.empty((len(texts), 384), np.float32)
        for batch in np.array_split(np.argsort([len(text) for text in texts]), len(texts) // 32 + 1):
            encoded = tokenizer.encode_batch(
                [texts[place] for place in batch], padding=Padding(), truncation=Truncation(256)
            )
            ids, mask = np.array([each.ids for each in encoded]), np.array([each.attention_mask for each in encoded])
            states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
            vectors[batch] = unit((states * mask[..., None]).sum(axis=1))
        return vectors

    entries = corpus.entries
    titles = [corpus.lexicon.terms[row] for row in entries.rows[entries.sense_entries]]
    senses = embed([f"{title}: {opening(text)}" for title, text in zip(titles, entries.definitions, strict=True)])
    by_entry = Ragged(np.arange(len(senses)), entries.sense_starts)
    return lambda queries: by_entry.reduce(np.maximum, senses @ embed(queries).T).T


def peer_ranks(space: dewe.Space, scores: np.ndarray, asked: DescriptionSet, prior: float) -> np.ndarray:
    """Ties count against a peer as they do against us. As with us, a term that is named may not come first."""
    entries = space.require_entries()
    fame, found = prior * stats.zscore(np.log1p(space.lexicon.counts[entries.rows])), []
    for row, target, text in zip(scores, asked.targets, asked.texts, strict=True):
        row = (row - row.mean()) / (row.std() or 1) + fame
        named = np.isin(entries.rows, space.reader.read(text).terms)
        row[named] = np.minimum(row[named], row[~named].max() - 1e-6)
        right = np.isin(entries.rows, space.rows_of(target.split("|")))
        found.append(1 + np.count_nonzero(row[~right] >= row[right].max()) if right.any() else MISSING)
    return np.array(found)


def difference(ours: np.ndarray, theirs: np.ndarray, within: int) -> str:
    gains = (ours <= within).astype(float) - (theirs <= within)
    low, high = np.percentile(np.random.default_rng(0).choice(gains, (5000, len(gains))).mean(axis=1), [2.5, 97.5])
    return f"{gains.mean():+.2f} ({low:+.2f} to {high:+.2f})" + (" win" if low > 0 else " loss" if high < 0 else "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", choices=["foldoc", "wikispeedia", "wordnet"])
    parser.add_argument("--no-minilm", action="store_true")
    options = parser.parse_args()
    corpus = dewe.load_corpus(options.corpus)
    control, space = Training(corpus, ["averaged", "dewe-plus"], Settings()).run().values()
    peers = {"BM25": bm25(corpus)} | ({} if options.no_minilm else {"MiniLM": minilm(corpus)})

    tuning = read_descriptions(Path(__file__).parent / "tuning" / f"{corpus.name}.tsv")
    priors = {}
    for name, peer in peers.items():
        scores = peer(tuning.texts)
        weights = (0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 3)
        priors[name] = max(weights, key=lambda weight: np.mean(1 / peer_ranks(space, scores, tuning, weight)))

    print("| Set | Ranking | acc@1 | acc@10 | Our lead at 1 | Our lead at 10 |\n" + "|---" * 6 + "|")
    for asked in map(read_descriptions, description_sets(corpus.name).values()):
        rows = {}
        for name, of, method in (
            ("Best answer", space, "best"),
            ("DEWE+", space, "cosine"),
            ("Averaged", control, "cosine"),
        ):
            table = ranks(of, asked, method)
            rows[name] = np.where(table["found"], table["rank"], MISSING)
        for name, peer in peers.items():
            scores = peer(asked.texts)
            rows[name] = peer_ranks(space, scores, asked, 0)
            rows[f"{name} + prior"] = peer_ranks(space, scores, asked, priors[name])
        for name, found in rows.items():
            is_peer = name.split()[0] in peers
            leads = [difference(rows["Best answer"], found, within) if is_peer else "" for within in (1, 10)]
            accuracy = f"{np.mean(found <= 1):.2f} | {np.mean(found <= 10):.2f}"
            print(f"| {asked.name} ({len(found)}) | {name} | {accuracy} | {' | '.join(leads)} |", flush=True)


if __name__ == "__main__":
    main()
