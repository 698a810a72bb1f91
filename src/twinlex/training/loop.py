"""The one training loop, for CBOW, skip-gram, subwords and Doc2Vec.

A span of text is first thinned out and turned into row addresses, so that every row can be fetched from memory well
before it is needed. Then four words at a time, a tile, go through three stages: gather their hidden vectors from the
input rows; move those and the output rows of true and noise words along the gradient; scatter the hidden vectors'
change back. The algorithms differ only in which rows the tile lists, and with what weights.

numba's cache does not notice changes to the files that this one imports: touch this file after editing them.
"""

from typing import Any

import numpy as np

from twinlex.arrays import Ints
from twinlex.native.jit import bare_kernel, part
from twinlex.training.layout import AROUND, CELLS, CENTRE, NOWHERE, TILE, Places, Plan, Scratch
from twinlex.training.sampler import input_row, sample
from twinlex.training.tiles import combine, gather, mark, scatter, step, step_with_own

_ONE, _ZERO = np.float32(1), np.float32(0)
_ENTRY, _TABLE_ROW = 8, TILE * 4  # Bytes.


@bare_kernel
def train_spans(
    plan: Plan, places: Places, scratch: Scratch, spans: Ints, rate: float, fall: float, seed: int
) -> tuple[float, int]:
    """Train on each (start, stop, document or -1). The rate drops by `fall` a token. Returns loss and predictions."""
    loss, predictions, rows_a_tile = 0.0, 0, 2 * TILE + plan.fresh
    _exchange_hot_rows(plan, places, scratch, False)
    for span in range(len(spans)):
        start, stop, document = spans[span, 0], spans[span, 1], spans[span, 2]
        size, seed = sample(plan, places, scratch, start, stop, seed)
        scratch.document[0] = places.documents + document * plan.width * 4 if document >= 0 else scratch.zeros
        composed = released = upcoming = 0
        reach = plan.window if plan.inputs == AROUND else 0
        for at in range(0, size, TILE):
            if len(plan.pieces):
                while composed < min(at + TILE + reach, size):
                    _compose(plan, places, scratch, composed)
                    composed += 1
            tile_rate = np.float32(rate - fall * (stop - start) * at / size)
            # Fetching carries on where the last tile left off, but stays between one and two tiles ahead.
            needed = _at(scratch.upcoming, at // TILE * rows_a_tile)
            upcoming = min(max(upcoming, needed), needed + rows_a_tile * _ENTRY)
            made, upcoming = _train_tile(plan, scratch, at, size, tile_rate, upcoming)
            predictions += made
            while released < composed and (released < at + TILE - reach or at + TILE >= size):
                _release(plan, places, scratch, released)
                released += 1
            if at % 256 == 0 or at + TILE >= size:  # Single precision must not hold a long sum.
                for cell in range(CELLS):
                    loss += scratch.losses[cell]
                    scratch.losses[cell] = 0
        rate -= fall * (stop - start)
    _exchange_hot_rows(plan, places, scratch, True)
    return loss, predictions


@part
def _exchange_hot_rows(plan: Plan, places: Places, scratch: Scratch, finished: bool) -> None:
    """Copy the hot rows before a batch, and add this thread's share of their change after it."""
    hot, width = places.hot, plan.width
    for k in range(2 * hot):
        if k < hot and plan.inputs == NOWHERE:
            continue
        shared = (places.inputs if k < hot else places.outputs) + k % hot * width * 4
        own, before = scratch.hot + k * width * 4, scratch.hot + (2 * hot + k) * width * 4
        if finished:
            combine(own, _ONE, own, -_ONE, before, shared, width)
            combine(shared, _ONE, shared, _ONE / np.float32(places.threads), own, before + width * 4, width)
        else:
            combine(own, _ONE, shared, _ZERO, scratch.zeros, shared + width * 4, width)
            combine(before, _ONE, own, _ZERO, scratch.zeros, scratch.zeros, width)


@part
def _train_tile(plan: Plan, scratch: Scratch, at: int, size: int, rate: Any, upcoming: int) -> tuple[int, int]:
    first, last, width, learn = scratch.first, scratch.last, plan.width, not plan.frozen
    has_document = scratch.document[0] != scratch.zeros
    predictions, low, high = 0, at, at
    for i in range(TILE):
        inputs = outputs = 0
        if at + i < size:
            start, stop = int(first[at + i]), int(last[at + i])
            low, high = min(low, start), max(high, stop)
            inputs = _count(plan.inputs, stop - start) + has_document
            outputs = _count(plan.outputs, stop - start) if inputs else 0
        scratch.scales[i] = _ONE / np.float32(max(inputs, 1))
        scratch.own_truths[i] = outputs
        for j in range(TILE):
            scratch.noise_weights[TILE * j + i] = outputs * plan.noise_weight
        predictions += outputs
    if not predictions:
        return 0, upcoming
    for j in range(low, low if plan.inputs == NOWHERE else high, TILE):
        mark(_at(scratch.windows, TILE * (j - low)), _at(first, at), _at(last, at), np.float32(j), np.float32(at))
    start, stop, shares = at, at + TILE * (plan.inputs == CENTRE), _at(scratch.diagonal, 0)
    if plan.inputs == AROUND:
        start, stop, shares = low, high, _at(scratch.windows, 0)

    # 1. Gather. Each stage reads `current` and writes a block of its own, so nothing has to be cleared or copied.
    current, scales = scratch.zeros, _at(scratch.scales, 0)
    if has_document:
        gather(scratch.hidden, current, _at(scratch.document, 0), _at(scratch.first_row, 0), scales, upcoming, width)
        current, upcoming = scratch.hidden, upcoming + _ENTRY
    for j in range(start, stop, TILE):
        table = shares + (j - start) * _TABLE_ROW
        gather(scratch.hidden, current, _at(scratch.inputs, j), table, scales, upcoming, width)
        current, upcoming = scratch.hidden, upcoming + _ENTRY

    # 2. Descend.
    own, losses = (_at(scratch.outputs, at), _at(scratch.own_truths, 0)), _at(scratch.losses, 0)
    for j in range(low, high if plan.outputs == AROUND else low, TILE):
        table = _at(scratch.windows, TILE * (j - low))
        true_words = (_at(scratch.outputs, j), table, table)
        step((scratch.moved, current, losses), true_words, own, upcoming, rate, learn, width)
        current, upcoming = scratch.moved, upcoming + 4 * _ENTRY
    for k in range(0, plan.drawn, TILE):
        noise = (_at(scratch.noise, at // TILE * plan.fresh + k), scratch.zeros, _at(scratch.noise_weights, 0))
        if k == 0 and plan.outputs == CENTRE:
            step_with_own((scratch.moved, current, losses), noise, own, upcoming, rate, learn, width)
        else:
            step((scratch.moved, current, losses), noise, own, upcoming, rate, learn, width)
        current, upcoming = scratch.moved, upcoming + 4 * _ENTRY

    # 3. Scatter. As in word2vec, every input row takes the whole change of the mean that it is part of.
    if has_document:
        scatter(_at(scratch.document, 0), _at(scratch.first_row, 0), scratch.moved, scratch.hidden, upcoming, width)
    for j in range(start, stop if learn else start, TILE):
        table = shares + (j - start) * _TABLE_ROW
        scatter(_at(scratch.inputs, j), table, scratch.moved, scratch.hidden, upcoming, width)
        upcoming += _ENTRY
    return predictions, upcoming


@part
def _count(where: int, window_size: int) -> int:
    return window_size - 1 if where == AROUND else int(where == CENTRE)


@part
def _compose(plan: Plan, places: Places, scratch: Scratch, word: int) -> None:
    """Average a word's pieces once, into a row that stands in for it for as long as it is in a window."""
    stand_in, original = _stand_in(plan, scratch, word)
    start, stop = plan.piece_starts[scratch.words[word]], plan.piece_starts[scratch.words[word] + 1]
    if start == stop:
        return
    share = _ONE / np.float32(stop - start + 1)
    combine(original, share, scratch.inputs[word], _ZERO, scratch.zeros, scratch.zeros, plan.width)
    for k in range(start, stop):
        upcoming = input_row(plan, places, scratch, plan.pieces[min(k + 2, stop - 1)])
        row = input_row(plan, places, scratch, plan.pieces[k])
        combine(original, _ONE, original, share, row, upcoming, plan.width)
    combine(stand_in, _ONE, original, _ZERO, original, scratch.zeros, plan.width)
    scratch.own[word], scratch.inputs[word] = scratch.inputs[word], stand_in


@part
def _release(plan: Plan, places: Places, scratch: Scratch, word: int) -> None:
    """Hand the stand-in's change on to the word's own row and to each of its pieces."""
    change, original = _stand_in(plan, scratch, word)
    start, stop = plan.piece_starts[scratch.words[word]], plan.piece_starts[scratch.words[word] + 1]
    if start == stop:
        return
    combine(change, _ONE, change, -_ONE, original, scratch.zeros, plan.width)
    combine(scratch.own[word], _ONE, scratch.own[word], _ONE, change, scratch.zeros, plan.width)
    for k in range(start, stop):
        row = input_row(plan, places, scratch, plan.pieces[k])
        combine(row, _ONE, row, _ONE, change, scratch.zeros, plan.width)


@part
def _stand_in(plan: Plan, scratch: Scratch, word: int) -> tuple[int, int]:
    row = scratch.stand_ins + word % (2 * plan.window + TILE) * 2 * plan.width * 4
    return row, row + plan.width * 4


@part
def _at(array: Any, index: int) -> int:
    return int(np.int64(array.ctypes.data) + index * array.itemsize)
