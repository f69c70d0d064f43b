"""The editor: a table and its gangs, made and changed in the window."""
