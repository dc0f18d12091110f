"""Turning a fight into words, tables and JSON."""
