"""The picture that the scenes share: the scatter, the line, the valley and the bowl."""
