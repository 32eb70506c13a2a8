"""Sentence templates, whatever their notation, and the sentences drawn from them. None is ever expanded whole."""
