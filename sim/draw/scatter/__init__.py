"""Drawing a scatter on any table: its map and chart before the roll, and its arrow afterwards."""
