"""Writes a trained model as files that run on a device."""
