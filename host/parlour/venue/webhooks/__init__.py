"""Telling other programs of highlights, over HTTP."""
