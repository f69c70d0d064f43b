"""What every command shares: its options, its printing and the files that it writes."""
