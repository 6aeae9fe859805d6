"""What an editor can do, apart from any page. Start at `drafts`."""
