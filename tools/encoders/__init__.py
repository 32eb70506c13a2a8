"""Makes the encoders that SoDA ships."""
