"""Landing a drop ship, stunts, and getting in and out."""
