"""Commands that import and reread replies, and the parts of `collect` that face a terminal."""
