"""How often a model acts on what is no command, and how well it takes several commands apart."""
