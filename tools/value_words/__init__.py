"""Writes the words for typed values that CLDR knows, and the English that the library holds."""
