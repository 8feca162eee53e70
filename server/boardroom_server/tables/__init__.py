"""One live table: its queue, journal, viewers, timers and bots' turns."""
