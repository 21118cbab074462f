"""What plays a scene and draws its frames."""
