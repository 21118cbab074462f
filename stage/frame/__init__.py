"""The frame's regions and colours."""
