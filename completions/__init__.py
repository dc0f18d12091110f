"""Completion scripts and aliases for bash, zsh and fish."""
