"""The accuracy of data-parallel training on a two-node Ray cluster, beside one machine's.

    python tests/cluster/isolated.py python benchmarks/workers.py [DIMENSIONS EPOCHS]

For four workers, each node holds two.
"""

import os
import sys

import ray
from common import CORPUS
from training import word_scores

import twinlex
from twinlex.cluster import Runner, runner
from twinlex.cluster.remote import RayRunner
from twinlex.cluster.workers import Seat


def main(dim=100, epochs=50):
    corpus, options = twinlex.ingest(CORPUS), twinlex.Word2Vec(dim=dim, epochs=epochs)
    with runner(os.environ["CLUSTER"]):
        seats = [Seat(node["NodeID"], 1) for node in ray.nodes()]
        teams = {"one machine": Runner(), "2 workers": RayRunner(seats), "4 workers": RayRunner(seats * 2)}
        for name, machines in teams.items():
            de, en = (machines.train(corpus.text(language), options) for language in ("de", "en"))
            print(f"{name}: {word_scores(de, en, 'workers')}; loss {de.training['losses'][-1]:.3f}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
