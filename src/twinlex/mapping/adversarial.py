"""MUSE's adversarial training: a map learns to pass source vectors off as target vectors."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import nn

from twinlex.arrays import Floats
from twinlex.mapping.problem import Problem
from twinlex.native.threads import thread_count
from twinlex.progress import task

INPUT_DROPOUT = 0.1
SMOOTHING = 0.1
DECAY = 0.98
LEAST_GAIN = 0.001


def train_map(problem: Problem, score: Callable[[Floats], float]) -> Floats:
    """The map that `score` rates highest after any epoch. After diverging, it resumes from there at half the rate."""
    size = problem.settings.adversary
    with _own_state(problem), task("Adversarial training", size.epochs * size.epoch, "steps") as advance:
        best = np.eye(problem.source.shape[1], dtype=np.float32)
        game, best_score, stalled, setbacks = _Game(problem, best, size.rate), -np.inf, 0, 0
        for epoch in range(1, size.epochs + 1):
            for _ in range(size.epoch):
                game.step()
            matrix = game.matrix()
            if not np.isfinite(matrix).all():
                game = _Game(problem, best, game.critic_rate / 2)
                advance(size.epoch, f"epoch {epoch} diverged")
                continue
            reached = score(matrix)
            advance(size.epoch, f"epoch {epoch}, mean cosine {reached:.3f}")
            stalled = 0 if reached > best_score + LEAST_GAIN else stalled + 1
            setbacks += reached < best_score
            game.rate *= DECAY * (size.shrink if reached < best_score and setbacks > 1 else 1)
            if reached > best_score:
                best, best_score = matrix, reached
            if stalled == size.patience:
                break
    return best


class _Game:
    def __init__(self, problem: Problem, start: Floats, rate: float) -> None:
        self.size = size = problem.settings.adversary
        self.device = device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.sides = [torch.tensor(rows[: size.words], device=device) for rows in (problem.source, problem.target)]
        width = problem.source.shape[1]
        self.map = torch.tensor(start, device=device, requires_grad=True)
        self.rate = self.critic_rate = rate
        self.critic = nn.Sequential(
            nn.Linear(width, size.hidden),
            nn.LeakyReLU(0.2),
            nn.Linear(size.hidden, size.hidden),
            nn.LeakyReLU(0.2),
            nn.Linear(size.hidden, 1),
        ).to(device)
        self.weights = list(self.critic.parameters())
        self.labels = torch.tensor([1 - SMOOTHING, SMOOTHING], device=device).repeat_interleave(size.batch)[:, None]

    def matrix(self) -> Floats:
        return np.array(self.map.detach().cpu().numpy())

    def step(self) -> None:
        with torch.no_grad():
            batches = nn.functional.dropout(self._batches(self.size.critic_steps), INPUT_DROPOUT)
        for batch in batches:
            self._descend(batch, self.labels, self.weights, self.critic_rate)
        self._descend(self._batches(1)[0], 1 - self.labels, [self.map], self.rate)
        with torch.no_grad():
            self.map += self.size.pull * (self.map - self.map @ self.map.T @ self.map)

    def _batches(self, count: int) -> torch.Tensor:
        """In each, mapped source rows and then as many target rows."""
        shape = count, self.size.batch
        source, target = (rows[torch.randint(len(rows), shape, device=self.device)] for rows in self.sides)
        return torch.cat([source @ self.map, target], dim=1)

    def _descend(self, batch: torch.Tensor, labels: torch.Tensor, weights: list[torch.Tensor], rate: float) -> None:
        loss = nn.functional.binary_cross_entropy_with_logits(self.critic(batch), labels)
        for weight, gradient in zip(weights, torch.autograd.grad(loss, weights), strict=True):
            weight.data.sub_(gradient, alpha=rate)


@contextmanager
def _own_state(problem: Problem) -> Iterator[None]:
    """Seed PyTorch and set its threads, and afterwards give the caller's back."""
    threads, settings = torch.get_num_threads(), problem.settings
    # A narrow discriminator's products are too small to share out.
    torch.set_num_threads(thread_count(settings.threads) if settings.adversary.hidden >= 1024 else 1)
    try:
        with torch.random.fork_rng():
            torch.manual_seed(settings.seed)
            yield
    finally:
        torch.set_num_threads(threads)
