"""One reader for each format. Each yields `Document`s."""
