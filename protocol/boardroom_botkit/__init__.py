"""What `arena` and `boardroom-bot` share to run a bot's file (docs/own-bots.md). These modules are private."""
