"""On-device intent and slot parsing."""
