"""Rasa: its three forms of training data, and its projects."""
