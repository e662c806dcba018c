"""Serum: the Discord bot, its storage and its command line."""
