"""The public library, and the boardroom-bot command."""
