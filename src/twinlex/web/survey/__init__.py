"""The study's tasks, put to several raters online."""
