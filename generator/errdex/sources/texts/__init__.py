"""The texts, codes and statuses that reach a user."""
