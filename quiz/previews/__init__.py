"""The picture that a chat app or a social network shows for a link."""
