"""The layouts in which public data sets are handed out."""
