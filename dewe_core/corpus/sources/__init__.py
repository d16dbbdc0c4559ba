"""One reader a format. Each yields `Document`s."""
