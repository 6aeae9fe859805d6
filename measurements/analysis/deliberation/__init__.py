"""Whether a model's personas change their minds as people do."""
