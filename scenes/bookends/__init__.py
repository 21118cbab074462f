"""The beats that open and close a film of several scenes."""
