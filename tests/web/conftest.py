import shutil
import threading
from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient
from web.sample import DOCUMENTS, REPORTS, build_from_examples, small_model

import twinlex
from twinlex.evaluation.tasks import Design, draw_tasks
from twinlex.web.app import Service, create_app
from twinlex.web.server import address_of, listen, server_for
from twinlex.web.survey.store import Survey

CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """A folder with `model`, `index` and the larger index `reports`, which no test may change."""
    folder = tmp_path_factory.mktemp("web")
    small_model().save(folder / "model")
    twinlex.index(DOCUMENTS, folder / "index", twinlex.load(folder / "model"))
    twinlex.index(DOCUMENTS + REPORTS, folder / "reports", twinlex.load(folder / "model"))
    return folder


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "model"
    build_from_examples(folder)
    return folder


@pytest.fixture
def model_folder(saved, tmp_path):
    return shutil.copytree(saved / "model", tmp_path / "model")


@pytest.fixture
def survey(tmp_path):
    """Ten tasks: for each of two models, three with an intruder and two for translation."""
    models = {"model-alpha": small_model(0), "model-beta": small_model(1)}
    return Survey.create(tmp_path / "survey.sqlite", draw_tasks(models, Design(1, 2, "near")), "Spring round")


@pytest.fixture
def service(model_folder, saved, survey, tmp_path):
    return Service.open(model_folder, saved / "index", survey.path, tmp_path / "workspace")


@pytest.fixture
def client(service):
    with TestClient(create_app(service), base_url="http://127.0.0.1:8000") as opened:
        yield opened


@pytest.fixture
def host():
    """Serves a `Service` on loopback, from a thread, which starts sooner than the command. Returns its address."""
    with ExitStack() as stack:

        def serve(service, token=None):
            listener = stack.enter_context(listen("127.0.0.1", 0))
            server = server_for(create_app(service, token))
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return address_of(listener)

        yield serve


@pytest.fixture
def workbench(host, visit, model_folder, saved):
    """Opens the page, with the small model and the reports, at the address that follows the question mark."""
    address = host(Service.open(model_folder, saved / "reports"))
    return lambda query="", **options: visit(f"{address}/?{query}", **options)


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("needs Chromium on the PATH")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a link as a new visitor. A script error, a breach of the content policy or a request elsewhere fails."""
    contexts, faults = [], []

    def open_page(link, **options):
        contexts.append(browser.new_context(**{"locale": "en-GB", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: "//127.0.0.1:" not in request.url and faults.append(request.url))
        page.goto(link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
