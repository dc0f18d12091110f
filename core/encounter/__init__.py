"""From the bytes of a file to a typed encounter, and from there round by round."""
