"""Mistakes that stay fixed: what a folder knows of its sentences, and what a new model takes from an earlier one."""
