"""The code of an integration's submodule, which may import its framework."""
