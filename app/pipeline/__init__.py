"""Loading scenes, and making their frames and sound in workers, through the cache."""
