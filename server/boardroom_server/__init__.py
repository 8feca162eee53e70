"""The Boardroom server. Its command is public (docs/hosting.md); these modules are private."""
