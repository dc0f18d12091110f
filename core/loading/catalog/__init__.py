"""Catalogs: reading them, and giving the names on sheets their numbers."""
