"""What has been played: replays, saved games, and new tables from old positions. It reads only the journal."""
