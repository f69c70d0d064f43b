"""XML from other programs, read with no entities and to a limited depth."""

from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from sim.errors import BrokenFile

MOST_NESTING = 50


def elements(data: bytes, label: str) -> Iterator[Element]:
    """Each element as it closes, so the root comes last. Tags and attributes lose their namespaces."""
    depth = 0
    try:
        for event, element in iterparse(BytesIO(data), ("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > MOST_NESTING:
                raise BrokenFile([f"{label}: Elements are nested more than {MOST_NESTING} deep, the limit."])
            if event == "end":
                element.tag = _local(element.tag)
                element.attrib = {_local(key): value for key, value in element.attrib.items()}
                yield element
    except DefusedXmlException:
        raise BrokenFile([f"{label}: The XML declares entities, which are not read."]) from None
    except (ParseError, LookupError, ValueError) as fault:  # the last two are for its encoding
        raise BrokenFile([f"{label}: The XML cannot be read: {fault}."]) from None


def _local(name: str) -> str:
    return name.rpartition("}")[2].lower()
