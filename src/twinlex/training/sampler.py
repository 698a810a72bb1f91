"""Every random choice of training: which words to keep, how far each one's window reaches, and the noise words."""

from typing import Any

import numpy as np

from twinlex.native.jit import kernel, part
from twinlex.training.layout import AROUND, NOWHERE, TILE, Places, Plan, Scratch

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
            seed, _, low = _random(seed)
            words[size] = plan.rows[token]
            size += (low >> 1) < plan.keep[token]
        for word in range(opening, size):
            first[word], last[word] = opening, size
        start = end

    for at in range(0, size, TILE):
        # A tile's words reach equally far, or the one that reached farthest would set the work for all.
        seed, high, _ = _random(seed)
        reach = 1 + (high * plan.window >> 32)
        for word in range(at, min(at + TILE, size)):
            first[word] = max(first[word], np.float32(word - reach))
            last[word] = min(last[word], np.float32(word + reach + 1))
            scratch.inputs[word] = input_row(plan, places, scratch, words[word])
            scratch.outputs[word] = output_row(plan, places, scratch, words[word])
    for word in range(size, size + TILE):  # The last tile's empty places.
        first[word] = last[word] = 0
        scratch.inputs[word] = scratch.outputs[word] = scratch.zeros
    for k in range(size // TILE * plan.fresh + plan.drawn):
        seed, high, low = _random(seed)
        row = high * len(plan.aliases) >> 32
        if (low >> 1) >= plan.aliases[row, 0]:
            row = plan.aliases[row, 1]
        scratch.noise[k] = output_row(plan, places, scratch, row)
    _list_upcoming(plan, scratch, size)
    return size, seed


@part
def _list_upcoming(plan: Plan, scratch: Scratch, size: int) -> None:
    """For each tile, the rows that the next one may be the first to need."""
    input_lead, output_lead = (plan.inputs == AROUND) * plan.window, (plan.outputs == AROUND) * plan.window
    listed = 0
    for at in range(TILE, size + TILE, TILE):
        for i in range(TILE):
            scratch.upcoming[listed] = scratch.outputs[at + output_lead + i]
            scratch.upcoming[listed + 1] = (
                scratch.zeros if plan.inputs == NOWHERE else scratch.inputs[at + input_lead + i]
            )
            listed += 2
        for k in range(plan.drawn - plan.fresh, plan.drawn):
            scratch.upcoming[listed] = scratch.noise[at // TILE * plan.fresh + k]
            listed += 1


@part
def input_row(plan: Plan, places: Places, scratch: Scratch, row: int) -> int:
    return (scratch.hot if row < places.hot else places.inputs) + row * plan.width * 4


@part
def output_row(plan: Plan, places: Places, scratch: Scratch, row: int) -> int:
    hot = places.hot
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
