"""Panels and plots that several scenes use."""
