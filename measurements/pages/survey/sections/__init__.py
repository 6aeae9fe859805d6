"""Parts that several of the survey's pages show. Start at `positions`."""
