"""The generative models, as the textbook writes them."""
