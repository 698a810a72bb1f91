import threading
from contextlib import nullcontext

from twinlex import progress


def test_work_in_two_threads_reports_to_a_display_each():
    seen, both_installed = {"a": [], "b": []}, threading.Barrier(2)

    def build(name):
        with progress.shown_on(lambda title, *_: nullcontext(lambda amount: seen[name].append((title, amount)))):
            both_installed.wait()
            with progress.task(name) as advance:
                advance(3)
            both_installed.wait()

    threads = [threading.Thread(target=build, args=name) for name in seen]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert seen == {"a": [("a", 3)], "b": [("b", 3)]}
