"""Snips NLU."""
