"""Text, tables and JSON."""
