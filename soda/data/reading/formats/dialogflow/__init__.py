"""Google's Dialogflow."""
