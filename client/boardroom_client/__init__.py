"""The Boardroom window. Its command is public (docs/playing.md); these modules are private."""
