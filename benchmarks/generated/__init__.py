"""Accuracy with the sentences that `soda data generate` gets from a language model."""
