"""Users' annotated sentences: reading, checking and writing them."""
