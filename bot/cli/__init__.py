"""The `serum` command, one file a subcommand."""
