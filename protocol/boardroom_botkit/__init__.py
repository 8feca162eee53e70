"""What server and client share to be commands, run child processes, and run a bot's file. These modules are private."""
