"""What can be done, without a word of Discord or SQL."""
