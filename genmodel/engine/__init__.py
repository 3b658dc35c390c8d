"""Computes frames from documents, independently of the host."""
