"""Function definitions, and logs of calls to them."""
