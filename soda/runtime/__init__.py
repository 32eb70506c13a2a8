"""Runs exported models. Nothing here imports TensorFlow."""
