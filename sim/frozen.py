"""Changing a frozen state or model, which a game between bots does many thousands of times."""

from typing import TYPE_CHECKING

__all__ = ["cached_property", "replace"]

if TYPE_CHECKING:
    from dataclasses import replace  # mypy checks the name and type of each change for this one
    from functools import cached_property
else:

    class cached_property:
        """As the one in `functools`, without the lock that makes it slow in Python 3.11."""

        def __init__(self, function):
            self.function = function
            self.__doc__ = function.__doc__

        def __get__(self, value, owner=None):
            if value is None:
                return self
            found = self.function(value)
            value.__dict__[self.function.__name__] = found
            return found

    def replace(value, /, **changes):
        """As `dataclasses.replace`, but quicker, since it does not call `__init__`."""
        fields = value.__dataclass_fields__
        values = value.__dict__
        if len(values) != len(fields):  # what a cached property has kept would be out of date
            values = {name: values[name] for name in fields}
        changed = object.__new__(type(value))
        changed.__dict__.update(values, **changes)
        if len(changed.__dict__) != len(fields):
            raise TypeError(f"{type(value).__name__} has no field {min(changes.keys() - fields)}")
        return changed
