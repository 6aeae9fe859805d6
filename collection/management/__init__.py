"""The command that imports people, and the parts of `collect` that face a terminal."""
