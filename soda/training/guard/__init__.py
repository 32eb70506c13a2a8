"""Teaches the guard: from nothing in pretraining, and then the ways of one app."""
