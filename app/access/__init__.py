"""Who can reach the server, and who is let in."""
