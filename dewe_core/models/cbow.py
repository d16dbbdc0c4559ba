"""CBOW (Mikolov et al. 2013): the mean of a window predicts its center, by skip-gram's own step."""

from dewe_core.arrays import Floats, Ints
from dewe_core.models.kernels.kernel import Scratch, context_step, empty_scratch, open_window
from dewe_core.models.kernels.primitives import add_to, total
from dewe_core.models.kernels.sampling import Blocks, Draw, Sampler, draw_blocks
from dewe_core.models.kernels.simd import LANES, kernel, load, splat, store
from dewe_core.models.model_settings import SkipGramSettings
from dewe_core.models.skipgram import SkipGram
from dewe_core.models.vocabulary import Vocabulary


class Cbow(SkipGram):
    def __init__(self, vocabulary: Vocabulary, settings: SkipGramSettings) -> None:
        super().__init__(vocabulary, settings)
        self._means = [empty_scratch(0, len(draw.signs), settings.dim) for draw in self.draws]

    def learn(self, blocks: Blocks, thread: int) -> tuple[float, int, float, int]:
        own = self.draws[thread], self.scratches[thread], self._means[thread]
        tokens = self.vocabulary.corpus.tokens.values
        loss, windows = learn_bags(self.words, self.contexts, tokens, blocks, self.sampler, *own)
        return loss, windows, 0.0, 0


@kernel
def learn_bags(
    words: Floats,
    contexts: Floats,
    tokens: Ints,
    blocks: Blocks,
    sampler: Sampler,
    draw: Draw,
    window: Scratch,
    mean: Scratch,
) -> tuple[float, int]:
    """One pass over some blocks. Returns the summed loss and the number of windows."""
    loss, windows, block = 0.0, 0, 0
    while block < len(blocks.starts):
        size, block = draw_blocks(tokens, blocks, block, sampler, draw)
        losses = splat(0)
        for position in range(size):
            inputs = open_window(words, contexts, position, size, draw, window)
            if not inputs:
                continue
            # Row 0 takes the step as if it were a word. Row 1 remembers where it started.
            for column in range(0, words.shape[1], LANES):
                summed = splat(0)
                for i in range(inputs):
                    summed += load(words, window.inputs[i], column)
                store(mean.sums, 0, column, summed * (1 / inputs))
                store(mean.sums, 1, column, summed * (1 / inputs))
            losses += context_step(mean.sums, contexts, 1, position, blocks.rates[draw.blocks[position]], draw, mean)
            # As in word2vec and gensim, every word of the window takes the whole step.
            for column in range(0, words.shape[1], LANES):
                step = load(mean.sums, 0, column) - load(mean.sums, 1, column)
                for i in range(inputs):
                    add_to(words, window.inputs[i], column, step)
            windows += 1
        loss += total(losses)
    return loss, windows
