"""What the paper reports (Chen, Chen, Qiu, Zhang, Huang and Zhang), under the names that `experiments` uses."""

from collections.abc import Mapping

from dewe_core.evaluation.paper.experiments import CLASSES, LINKS, SEEN_FREQUENT, SIMILARITY, UNSEEN, Cell, among


def _table(name: str, columns: str, rows: Mapping[str, tuple[float, ...]]) -> dict[Cell, float]:
    return {
        Cell(name, row, column): value
        for row, values in rows.items()
        for column, value in zip(columns.split(", "), values, strict=True)
    }


_RANKS = "median rank, accuracy@10, accuracy@100, rank standard deviation"
_SEEN = {
    "Skip add": (231, 0.065, 0.275, 243),
    "Skip add+tfidf": (110, 0.265, 0.685, 178),
    "DEWE": (75, 0.365, 0.785, 141),
    "DEWE+tfidf": (2, 0.90, 0.99, 3),
}
_UNSEEN = {
    "Skip add": (425, 0.02, 0.10, 310),
    "Skip add+tfidf": (257, 0.08, 0.25, 256),
    "DEWE": (186, 0.16, 0.49, 227),
    "DEWE+tfidf": (112, 0.35, 0.67, 200),
}

FIGURES = {
    **_table(
        SIMILARITY,
        "WS-353, MEN, MTurk-771, YP-130, SimLex-999",
        {
            "Skip-gram": (0.4457, 0.3708, 0.3195, 0.0425, 0.1788),
            "GloVe": (0.4535, 0.3293, 0.3529, 0.0864, 0.2004),
            "DEWE": (0.4397, 0.3847, 0.3693, 0.1382, 0.2146),
        },
    ),
    # The paper does not name its candidates, so its figures stand beside both choices.
    **_table(among(SEEN_FREQUENT, "entries"), _RANKS, _SEEN),
    **_table(among(SEEN_FREQUENT, "all"), _RANKS, _SEEN),
    **_table(among(UNSEEN, "entries"), _RANKS, _UNSEEN),
    **_table(among(UNSEEN, "all"), _RANKS, _UNSEEN),
    **_table(
        LINKS,
        "MAP@10, Recall@10",
        {
            "Skip add": (0.4377, 0.2003),
            "Skip add+tfidf": (0.4736, 0.2110),
            "Skip mult": (0.3271, 0.1471),
            "Skip mult+tfidf": (0.1088, 0.1244),
            "PV": (0.3899, 0.1922),
            "DEWE": (0.4446, 0.2084),
            "DEWE+tfidf": (0.5012, 0.2351),
        },
    ),
    **_table(
        CLASSES,
        "macro F1, micro F1, weighted F1",
        {
            "Skip add": (0.0960, 0.2122, 0.1544),
            "Skip add+tfidf": (0.1409, 0.2586, 0.1998),
            "PV": (0.1048, 0.2321, 0.1630),
            "DEWE": (0.1004, 0.2330, 0.1567),
            "DEWE+tfidf": (0.1685, 0.2997, 0.2213),
        },
    ),
}

NEIGHBORS = {
    "Microsoft": {
        "Skip-gram": ["GroupWise", "Apple Inc.", "Novell", "AdWords", "Sun"],
        "DEWE": ["IBM", "Symantec", "MS-DOS", "Google", "Internet Explorer"],
    },
    "Bill Gates": {
        "Skip-gram": ["Steve Jobs", "Zuckerber", "Reid", "Poole", "Bryant"],
        "DEWE": ["Steve Jobs", "Microsoft", "Zuckerber", "IBM", "Windows"],
    },
    "database": {
        "Skip-gram": ["NVD", "Object database", "Mobile device", "Computer network", "Document"],
        "DEWE": ["DBMS", "SQL", "Data", "Software", "Microsoft Excel"],
    },
    "WordNet": {
        "Skip-gram": ["DSSSL", "Metamodeling", "Leet", "Thesaurus", "RMIAS"],
        "DEWE": ["Synsets", "Tatoeba", "BabelNet", "lexical", "dictionaries"],
    },
}
"""Table 1."""

DESCRIPTIONS = {
    "Microsoft": "the technology company that Bill Gates founded, famous for the Windows operating systems",
    "Facebook": "the world's largest social media company, which Mark Zuckerberg founded",
}
"""The two descriptions of Table 5, in our words."""

ANSWERS = {
    "Microsoft": {
        "Skip add": ["AlterGeo", "Project Athena", "Milkymist", "Lookout", "Fabasoft"],
        "Skip add+tfidf": ["Bill Gates", "Lookout", "Apple Newton", "Taligent", "Ultima"],
        "DEWE": ["Microsoft", "Wintel", "Linux", "IBM", "Nimbula"],
        "DEWE+tfidf": ["Bill Gates", "Microsoft", "Apple", "IBM", "Windows NT"],
    },
    "Facebook": {
        "Skip add": ["NBII", "comScore", "FSMK", "I3p", "Optimizely"],
        "Skip add+tfidf": ["PRIVO", "kathy", "Elon", "astronaut", "cade"],
        "DEWE": ["Mavshack", "Media Temple", "Website", "Epos Now"],
        "DEWE+tfidf": ["Facebook", "WhoSay", "Blog", "Instagram", "Google+"],
    },
}
"""Table 5."""
