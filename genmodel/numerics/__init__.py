"""Numerical support for the models: input validation, blocking, factorisations and regularisation."""
