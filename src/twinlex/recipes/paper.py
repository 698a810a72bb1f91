"""The study's winning pipeline: word2vec for each language, then semi-supervised VecMap from English onto German."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from twinlex.corpus import EncodedText
from twinlex.errors import InputError
from twinlex.glossary import Glossary
from twinlex.mapping.seeds import glossary_pairs
from twinlex.model import Model
from twinlex.recipes.align import align
from twinlex.recipes.context import BuildContext
from twinlex.recipes.estimate import check_training
from twinlex.training.options import Word2Vec
from twinlex.training.plans import frequent_terms
from twinlex.vectors import Vectors

SETTINGS = Word2Vec(dim=300, window=10, epochs=500)


def build_paper(context: BuildContext) -> Model:
    if context.base is not None:
        raise InputError("The paper recipe cannot start from a base model. Use best or fast.")
    check_paper(
        context.texts,
        context.glossary,
        replace(SETTINGS, epochs=context.epochs or SETTINGS.epochs, threads=context.threads),
    )
    fixed, moved = context.runner.each(lambda text: context.train(text, SETTINGS), context.texts)
    model = align(moved, fixed, "vecmap-semi", context.glossary, seed=context.seed, threads=context.threads)
    return replace(model, spaces=model.spaces[::-1])


def check_paper(texts: Sequence[EncodedText], glossary: Glossary, options: Word2Vec) -> None:
    """A glossary that the text does not cover, or too little memory, must fail now and not after hours of training."""
    heads = [(text, text.vocabulary.head(frequent_terms(text, options.min_count))) for text in texts]
    blank = [Vectors(text.language, head, np.ones((len(head), 1), np.float32), text.rules) for text, head in heads]
    glossary_pairs(blank[0], blank[1], glossary)
    check_training(texts, [options])
