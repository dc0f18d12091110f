"""Actions and effects: how they are written, and what using them does."""
