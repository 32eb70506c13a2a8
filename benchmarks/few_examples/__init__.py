"""Accuracy from a few sentences an intent."""
