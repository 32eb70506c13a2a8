"""AWTE-BERT, the server model that a device model is compared with and learns from."""
