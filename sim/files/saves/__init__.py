"""The parts of a save: its tags, its values as JSON, and the sealed file around them."""
