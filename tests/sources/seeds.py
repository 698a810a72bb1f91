"""Property tests that give the same cases in every run."""

from hypothesis import HealthCheck, settings

seeded = settings(
    derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
