"""Has a language model write training sentences.

`intents` describes the app, and `prompts` words the requests. `endpoint` asks a server, or the user asks a chat window;
either way the replies end in a `folder`. `replies` checks each line, and `lookalikes` flags those to review.
"""
