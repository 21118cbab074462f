"""H.264 in MP4 and ProRes in MOV, with captions and chapters."""
