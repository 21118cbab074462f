"""H.264 in MP4, with captions and chapters."""
