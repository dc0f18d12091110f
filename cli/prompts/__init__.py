"""Where dice and answers come from: a seed, a flag, or the people at the table."""
