"""What an editor should know before publishing. Tables and profiles in, findings out; free of Django."""
