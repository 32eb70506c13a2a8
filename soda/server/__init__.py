"""The HTTP API, its page, and a client for it."""
