"""Playing a round while people are asked for dice and choices."""
