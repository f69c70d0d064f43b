"""The skirmish's rules, grouped much as the chapters of its reference are."""
