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
from twinlex.training.layout import AROUND, CENTRE, NOWHERE, Places, Plan, Scratch
from twinlex.training.sampler import input_row, sample
from twinlex.training.tiles import TILE, combine, descend, gather, judge, scatter, score

_ONE, _ZERO = np.float32(1), np.float32(0)


@bare_kernel
def train_spans(
    plan: Plan, places: Places, scratch: Scratch, spans: Ints, rate: float, fall: float, seed: int
) -> tuple[float, int]:
    """Train on each (start, stop, document or -1). The rate drops by `fall` a token. Returns loss and predictions."""
    loss, predictions = 0.0, 0
    _exchange_hot_rows(plan, places, scratch, False)
    for span in range(len(spans)):
        start, stop, document = spans[span, 0], spans[span, 1], spans[span, 2]
        size, seed = sample(plan, places, scratch, start, stop, seed)
        document_row = places.documents + document * plan.width * 4 if document >= 0 else 0
        composed = released = 0
        reach = plan.window if plan.inputs == AROUND else 0
        for at in range(0, size, TILE):
            if len(plan.pieces):
                while composed < min(at + TILE + reach, size):
                    _compose(plan, places, scratch, composed)
                    composed += 1
            tile_rate = np.float32(rate - fall * (stop - start) * at / size)
            predictions += _train_tile(plan, scratch, at, size, document_row, tile_rate)
            while released < composed and (released < at + TILE - reach or at + TILE >= size):
                _release(plan, places, scratch, released)
                released += 1
            if at % 256 == 0 or at + TILE >= size:  # Single precision must not hold a long sum.
                for cell in range(TILE * TILE):
                    loss += scratch.losses[cell]
                    scratch.losses[cell] = 0
        rate -= fall * (stop - start)
    _exchange_hot_rows(plan, places, scratch, True)
    return loss, predictions


@part
def _exchange_hot_rows(plan: Plan, places: Places, scratch: Scratch, finished: bool) -> None:
    """Copy the hot rows before a job, and add the copies' change to them after it."""
    hot, width = len(places.hot), plan.width
    for k in range(2 * hot):
        if k < hot and plan.inputs == NOWHERE:
            continue
        shared = (places.inputs if k < hot else places.outputs) + k % hot * width * 4
        own, before = scratch.hot + k * width * 4, scratch.hot + (2 * hot + k) * width * 4
        if finished:
            combine(own, _ONE, own, -_ONE, before, shared, width)
            combine(shared, _ONE, shared, places.hot[k % hot], own, before + width * 4, width)
        else:
            combine(own, _ONE, shared, _ZERO, scratch.spare, shared + width * 4, width)
            combine(before, _ONE, own, _ZERO, scratch.spare, scratch.spare, width)


@part
def _train_tile(plan: Plan, scratch: Scratch, at: int, size: int, document_row: int, rate: Any) -> int:
    sources, shares, targets = scratch.sources, scratch.shares, scratch.targets
    truths, weights, hidden, totals = scratch.truths, scratch.weights, scratch.hidden, scratch.totals
    width, spare = plan.width, scratch.spare

    source_count = 0
    if document_row:
        sources[0], source_count = document_row, 1
        for i in range(TILE):
            shares[i] = at + i < size
    source_count = _list_words(plan.inputs, scratch, scratch.inputs, at, size, sources, shares, source_count)
    source_count = _pad(sources, shares, source_count, spare)
    target_count = _list_words(plan.outputs, scratch, scratch.outputs, at, size, targets, truths, 0)

    predictions = 0
    for i in range(TILE):
        inputs = _count(plan.inputs, scratch, at + i, size) + (document_row != 0 and at + i < size)
        outputs = _count(plan.outputs, scratch, at + i, size) if inputs else 0
        scratch.scales[i] = _ONE / np.float32(max(inputs, 1))
        scratch.noise_weights[i] = outputs * plan.noise_weight
        predictions += outputs
        if not inputs:
            truths[TILE * i + i] = 0
    if not predictions:
        return 0
    for cell in range(TILE * target_count):
        weights[cell] = truths[cell]
    first_noise = at // TILE * plan.fresh
    for k in range(plan.drawn):
        targets[target_count] = scratch.noise[first_noise + k]
        for i in range(TILE):
            truths[TILE * target_count + i] = 0
            weights[TILE * target_count + i] = scratch.noise_weights[i]
        target_count += 1
    _pad(targets, weights, target_count, spare)
    target_count = _pad(targets, truths, target_count, spare)
    _list_upcoming(plan, scratch, at)

    for j in range(0, source_count, TILE):
        gather(_at(totals, 0), _at(sources, j), _at(shares, TILE * j), width)
    for i in range(TILE):
        combine(hidden[i], scratch.scales[i], totals[i], _ZERO, totals[i], spare, width)
    steps = _at(scratch.steps, 0)
    for j in range(0, target_count, TILE):
        score(steps, _at(hidden, 0), _at(targets, j), _at(scratch.upcoming, j), width)
        judge(steps, _at(truths, TILE * j), _at(weights, TILE * j), rate, _at(scratch.losses, 0))
        if plan.frozen:
            gather(_at(hidden, 0), _at(targets, j), steps, width)
        else:
            descend(_at(hidden, 0), _at(targets, j), steps, _at(scratch.upcoming, j + 2), width)
    # As in word2vec, every input row takes the whole change of the mean that it is part of.
    for i in range(TILE):
        combine(hidden[i], _ONE, hidden[i], -scratch.scales[i], totals[i], spare, width)
        combine(totals[i], _ZERO, totals[i], _ZERO, totals[i], spare, width)
    if plan.frozen:
        source_count = _pad(sources, shares, 1, spare)
    for j in range(0, source_count, TILE):
        scatter(_at(sources, j), _at(hidden, 0), _at(shares, TILE * j), width)
    return predictions


@part
def _list_words(where: int, scratch: Scratch, rows: Any, at: int, size: int, listed: Any, table: Any, n: int) -> int:
    """Append the rows of the tile's words or of those around them, and mark in `table` which word each belongs to."""
    if where == CENTRE:
        for j in range(min(TILE, size - at)):
            listed[n] = rows[at + j]
            for i in range(TILE):
                table[TILE * n + i] = i == j
            n += 1
    elif where == AROUND:
        first, last = scratch.first, scratch.last
        low = min(min(first[at], first[at + 1]), min(first[at + 2], first[at + 3]))
        high = max(max(last[at], last[at + 1]), max(last[at + 2], last[at + 3]))
        for j in range(high - low):
            listed[n + j] = rows[low + j]
        for cell in range(TILE * (high - low)):
            table[TILE * n + cell] = 0
        for i in range(min(TILE, size - at)):
            for j in range(first[at + i], last[at + i]):
                table[TILE * (n + j - low) + i] = j != at + i
        n += high - low
    return n


@part
def _count(where: int, scratch: Scratch, word: int, size: int) -> int:
    if where == NOWHERE or word >= size:
        return 0
    return 1 if where == CENTRE else int(scratch.last[word] - scratch.first[word] - 1)


@part
def _pad(listed: Any, table: Any, n: int, spare: int) -> int:
    while n % TILE:
        listed[n] = spare
        for i in range(TILE):
            table[TILE * n + i] = 0
        n += 1
    return n


@part
def _list_upcoming(plan: Plan, scratch: Scratch, at: int) -> None:
    """The rows that later tiles will be the first to need."""
    ahead = at + plan.window + 2 * TILE
    for i in range(TILE):
        scratch.upcoming[2 * i] = scratch.outputs[ahead + i]
        scratch.upcoming[2 * i + 1] = scratch.inputs[ahead + i]
    for k in range(plan.fresh):
        scratch.upcoming[2 * TILE + k] = scratch.noise[(at // TILE + 1) * plan.fresh + plan.drawn + k]


@part
def _compose(plan: Plan, places: Places, scratch: Scratch, word: int) -> None:
    """Average a word's pieces once, into a row that stands in for it for as long as it is in a window."""
    stand_in, original = _stand_in(plan, scratch, word)
    start, stop = plan.piece_starts[scratch.words[word]], plan.piece_starts[scratch.words[word] + 1]
    if start == stop:
        return
    share = _ONE / np.float32(stop - start + 1)
    combine(original, share, scratch.inputs[word], _ZERO, scratch.spare, scratch.spare, plan.width)
    for k in range(start, stop):
        upcoming = input_row(plan, places, scratch, plan.pieces[min(k + 2, stop - 1)])
        row = input_row(plan, places, scratch, plan.pieces[k])
        combine(original, _ONE, original, share, row, upcoming, plan.width)
    combine(stand_in, _ONE, original, _ZERO, original, scratch.spare, plan.width)
    scratch.own[word], scratch.inputs[word] = scratch.inputs[word], stand_in


@part
def _release(plan: Plan, places: Places, scratch: Scratch, word: int) -> None:
    """Hand the stand-in's change on to the word's own row and to each of its pieces."""
    change, original = _stand_in(plan, scratch, word)
    start, stop = plan.piece_starts[scratch.words[word]], plan.piece_starts[scratch.words[word] + 1]
    if start == stop:
        return
    combine(change, _ONE, change, -_ONE, original, scratch.spare, plan.width)
    combine(scratch.own[word], _ONE, scratch.own[word], _ONE, change, scratch.spare, plan.width)
    for k in range(start, stop):
        row = input_row(plan, places, scratch, plan.pieces[k])
        combine(row, _ONE, row, _ONE, change, scratch.spare, plan.width)


@part
def _stand_in(plan: Plan, scratch: Scratch, word: int) -> tuple[int, int]:
    row = scratch.stand_ins + word % (2 * plan.window + TILE) * 2 * plan.width * 4
    return row, row + plan.width * 4


@part
def _at(array: Any, index: int) -> int:
    return int(np.int64(array.ctypes.data) + index * array.itemsize)
