"""The workbench: a JSON API that calls the library, and the pages in static/ that render it."""
