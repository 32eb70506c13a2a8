"""`soda pretrain`: teaches an encoder what a large sentence model knows of a language."""
