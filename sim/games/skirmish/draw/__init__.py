"""A skirmish on a surface: its models, the odds before a roll, and the traces after it."""
