"""The only code that speaks SQL. Each module is a set of functions that take a `Store`."""

from thesaurus.store.database import Store

__all__ = ["Store"]
