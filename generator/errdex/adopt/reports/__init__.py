"""`todo --from`: counts the errors in logs and issues. It streams, and keeps only counts and masked wordings."""
