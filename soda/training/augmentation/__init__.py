"""Fresh variations of the user's sentences for each epoch, and made-up ones to reject."""
