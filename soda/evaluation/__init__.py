"""Accuracy, latency, and why a model answers as it does."""
