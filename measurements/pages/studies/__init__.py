"""What the studies' pages share. Start at `page.StudyPage`."""
