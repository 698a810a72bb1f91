"""Pairs of terms that are known to translate each other."""

from twinlex.glossary.pairs import Glossary

__all__ = ["Glossary"]
