"""Sentences in rows and columns."""
