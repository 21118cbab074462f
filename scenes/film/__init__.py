"""What makes scenes one film: their common base, the terms that they share, the opening and the close."""
