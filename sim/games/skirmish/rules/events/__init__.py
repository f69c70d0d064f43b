"""What can happen in a skirmish, as facts. `wording` turns them into the log's lines."""
