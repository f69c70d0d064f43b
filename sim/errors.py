"""The ways Hot LZ says no. Every message is written for a player to read."""


class BadInput(Exception):
    """Something a user typed, wrote or asked for cannot be used."""


class Refused(BadInput):
    """The rules do not allow this command now."""


class BrokenFile(BadInput):
    """A file cannot be used. `faults` lists everything wrong with it, each with its place."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults
