"""Definition Enriched Word Embedding: load a corpus, train word vectors, and query them."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from dewe_core.errors import DeweError

if TYPE_CHECKING:
    from dewe_core import plot
    from dewe_core.alignment import linear_map
    from dewe_core.analysis.comparison import compare
    from dewe_core.analysis.concordance import concordance
    from dewe_core.composition.affixes import Affix
    from dewe_core.composition.arithmetic import along, odd_one_out
    from dewe_core.composition.mixtures import mix
    from dewe_core.composition.phrase_functions import PhraseFunctions
    from dewe_core.corpus.corpus import Corpus
    from dewe_core.corpus.document import Document
    from dewe_core.corpus.loading import load_corpus
    from dewe_core.evaluation.tasks import evaluate as evaluate_task
    from dewe_core.library.contrasting import contrast, reseed, seed_variance
    from dewe_core.library.notes import add_note, notes, save_zip
    from dewe_core.library.scoring import difference, evaluate
    from dewe_core.library.tables import format_table
    from dewe_core.models.counting import reductions
    from dewe_core.models.counting.count_table import CountTable
    from dewe_core.models.counting.count_views import Counted, ShiftedPmi
    from dewe_core.models.settings import Settings
    from dewe_core.models.training import train
    from dewe_core.runs.opening import load
    from dewe_core.space.space import Space

__all__ = [
    "Affix",
    "Corpus",
    "CountTable",
    "Counted",
    "DeweError",
    "Document",
    "PhraseFunctions",
    "Settings",
    "ShiftedPmi",
    "Space",
    "add_note",
    "along",
    "compare",
    "concordance",
    "contrast",
    "difference",
    "evaluate",
    "evaluate_task",
    "format_table",
    "linear_map",
    "load",
    "load_corpus",
    "mix",
    "notes",
    "odd_one_out",
    "plot",
    "reductions",
    "reseed",
    "save_zip",
    "seed_variance",
    "train",
]

# Each name is imported on first use, so that `dewe --help` loads neither numpy nor numba.
_HOMES = {
    "Affix": "composition.affixes:Affix",
    "Corpus": "corpus.corpus:Corpus",
    "CountTable": "models.counting.count_table:CountTable",
    "Counted": "models.counting.count_views:Counted",
    "Document": "corpus.document:Document",
    "PhraseFunctions": "composition.phrase_functions:PhraseFunctions",
    "Settings": "models.settings:Settings",
    "ShiftedPmi": "models.counting.count_views:ShiftedPmi",
    "Space": "space.space:Space",
    "add_note": "library.notes:add_note",
    "along": "composition.arithmetic:along",
    "compare": "analysis.comparison:compare",
    "concordance": "analysis.concordance:concordance",
    "contrast": "library.contrasting:contrast",
    "difference": "library.scoring:difference",
    "evaluate": "library.scoring:evaluate",
    "evaluate_task": "evaluation.tasks:evaluate",
    "format_table": "library.tables:format_table",
    "linear_map": "alignment.linear_map:",
    "load": "runs.opening:load",
    "load_corpus": "corpus.loading:load_corpus",
    "mix": "composition.mixtures:mix",
    "notes": "library.notes:notes",
    "odd_one_out": "composition.arithmetic:odd_one_out",
    "plot": "plot:",
    "reductions": "models.counting.reductions:",
    "reseed": "library.contrasting:reseed",
    "save_zip": "library.notes:save_zip",
    "seed_variance": "library.contrasting:seed_variance",
    "train": "models.training:train",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(f"{__name__}.{_HOMES[name]}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
