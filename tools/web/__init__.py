"""Builds the core as WebAssembly, the page of `soda export --web`, and the npm package, with no virtual environment."""
