"""Vectors in the formats of other tools: word2vec, GloVe, fastText and the TensorBoard Projector."""
