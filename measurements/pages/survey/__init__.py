"""One module for each of the survey's pages. Its `show` gives the template's context."""
