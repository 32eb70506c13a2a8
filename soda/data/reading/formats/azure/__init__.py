"""Microsoft's LUIS, and its successor, conversational language understanding (CLU)."""
