"""Linear models of the intent. They are fitted outright, which from few sentences is better than step by step."""
