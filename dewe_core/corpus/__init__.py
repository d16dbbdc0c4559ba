"""From a source of documents to a tokenized, linked `Corpus`."""
