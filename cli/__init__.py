"""The command line: flags, files, prompts and words. No game rule lives here."""
