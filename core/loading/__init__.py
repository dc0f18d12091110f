"""Reading an encounter file: from its bytes to a typed encounter."""
