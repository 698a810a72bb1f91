"""Going over to a newly built model and index while the server runs."""

from collections.abc import Callable

import anyio
import anyio.to_thread
from starlette.types import ASGIApp, Receive, Scope, Send

from twinlex.workspace import Edition, Workspace


class Switch:
    """Each edition has an application of its own, so that a request sees one edition from its start to its end."""

    def __init__(self, app: ASGIApp, workspace: Workspace, make: Callable[[Edition], ASGIApp]) -> None:
        self.base, self.workspace, self.make = app, workspace, make
        self._current: tuple[object, ASGIApp] = None, app
        self._making = anyio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.base(scope, receive, send)
        if self.workspace.revision != self._current[0]:
            async with self._making:
                if (revision := self.workspace.revision) != self._current[0]:
                    self._current = revision, await anyio.to_thread.run_sync(self._newest)
        return await self._current[1](scope, receive, send)

    def _newest(self) -> ASGIApp:
        edition = self.workspace.edition
        return self.base if edition is self.workspace.base else self.make(edition)
