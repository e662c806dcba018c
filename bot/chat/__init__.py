"""The bot itself: commands, forms, message layouts and delivery."""
