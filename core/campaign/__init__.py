"""What the GM does between rounds, and between fights."""
