"""The HTTP API, the workbench and the rating survey. `web.app.create_app` puts them together."""
