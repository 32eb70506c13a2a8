"""The words and customs by which typed values are read. docs/typed-values.md says how to add a language."""
