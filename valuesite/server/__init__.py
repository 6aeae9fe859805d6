"""Running on the internet. Start at `serving.Server`, which `valuesite serve` runs."""
