"""Every random choice of training: which words to keep, how far each one's window reaches, and the noise words."""

from typing import Any

import numpy as np

from twinlex.native.jit import kernel, part
from twinlex.training.layout import Places, Plan, Scratch
from twinlex.training.tiles import TILE

_LOW_HALF = 0xFFFFFFFF


@part
def sample(plan: Plan, places: Places, scratch: Scratch, start: int, stop: int, seed: int) -> tuple[int, int]:
    """Fill `scratch` with what the loop needs for tokens `start` to `stop`. Returns the words kept and a new seed."""
    words, first, last = scratch.words, scratch.first, scratch.last
    sentence = _sentence_of(plan.sentences, start)
    size = 0
    while start < stop:
        sentence += 1
        end, opening = min(plan.sentences[sentence], stop), size
        for position in range(start, end):
            token = plan.tokens[position]
            seed, high, low = _random(seed)
            words[size] = plan.rows[token]
            last[size] = 1 + (high * plan.window >> 32)
            size += (low >> 1) < plan.keep[token]
        for word in range(opening, size):
            reach = last[word]
            first[word], last[word] = max(word - reach, opening), min(word + reach + 1, size)
        start = end

    for word in range(size):
        scratch.inputs[word] = input_row(plan, places, scratch, words[word])
        scratch.outputs[word] = output_row(plan, places, scratch, words[word])
    for word in range(size, size + TILE):  # The last tile's empty places must not widen its window.
        first[word], last[word] = size, 0
    for k in range(size // TILE * plan.fresh + plan.drawn):
        seed, high, low = _random(seed)
        row = high * len(plan.aliases) >> 32
        if (low >> 1) >= plan.aliases[row, 0]:
            row = plan.aliases[row, 1]
        scratch.noise[k] = output_row(plan, places, scratch, row)
    return size, seed


@part
def input_row(plan: Plan, places: Places, scratch: Scratch, row: int) -> int:
    return (scratch.hot if row < len(places.hot) else places.inputs) + row * plan.width * 4


@part
def output_row(plan: Plan, places: Places, scratch: Scratch, row: int) -> int:
    hot = len(places.hot)
    return (scratch.hot + hot * plan.width * 4 if row < hot else places.outputs) + row * plan.width * 4


@kernel
def fill_aliases(shares: Any, aliases: Any, order: Any) -> None:
    """Walker's table for `shares`, whose mean is 1 and whose ascending `order` is given. It uses up `shares`.

    A draw of row r stands with probability `aliases[r, 0] / 2**31`, and otherwise becomes `aliases[r, 1]`.
    """
    small, large = 0, len(order) - 1
    row = order[small]
    while small < large:
        donor = order[large]
        aliases[row, 0], aliases[row, 1] = min(shares[row], 1.0) * (2**31 - 1), donor
        shares[donor] -= 1 - shares[row]
        if shares[donor] < 1 and small < large - 1:
            row, large = donor, large - 1
        else:
            small += 1
            row = order[small]
    aliases[row, 0], aliases[row, 1] = 0, row


@part
def _sentence_of(sentences: Any, position: int) -> int:
    low, high = 0, len(sentences) - 1
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if sentences[middle] <= position else (low, middle)
    return low


@part
def _random(seed: int) -> tuple[int, int, int]:
    """SplitMix64: the next seed and two random 32-bit numbers."""
    state = np.uint64(seed) + np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return np.int64(state), np.int64(bits >> np.uint64(32)), np.int64(bits) & _LOW_HALF  # type: ignore[return-value]
