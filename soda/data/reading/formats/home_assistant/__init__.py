"""Home Assistant's sentence templates."""
