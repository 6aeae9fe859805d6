"""What the studies' pages share: their list, their frame and their replies."""
