"""One package for each study, with an `analysis` and a `page`; and beside them, what they all share."""
