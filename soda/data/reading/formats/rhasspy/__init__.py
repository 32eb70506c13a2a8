"""Rhasspy's and voice2json's sentences.ini, with its slot files."""
