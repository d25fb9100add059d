"""The lookup: what can be looked up, and how a pasted text is ranked against it."""
