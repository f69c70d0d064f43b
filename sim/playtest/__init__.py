"""Games into figures and reports."""
