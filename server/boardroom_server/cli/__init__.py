"""The boardroom-server command: its subcommands, and the settings that they share."""
