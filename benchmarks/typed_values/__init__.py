"""Measures typed values."""
