"""What the games share: declared fields, orders, events, and the game interface."""
