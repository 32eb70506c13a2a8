"""The soda command: one file for each subcommand."""
