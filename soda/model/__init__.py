"""The network, in Keras."""
