"""Settings, records, replays, saved games and fumens."""
