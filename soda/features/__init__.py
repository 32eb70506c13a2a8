"""The tokenizer and the projection as Python sees them."""
