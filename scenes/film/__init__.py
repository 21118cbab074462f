"""What makes scenes one film: their common base, and the terms that they share."""
