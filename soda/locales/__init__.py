"""What SoDA knows of each language."""
