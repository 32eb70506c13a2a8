"""Annotated sentences: reading, checking, writing and augmenting them."""
