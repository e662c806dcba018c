"""What each message says. Nothing here talks to Discord or the database."""
