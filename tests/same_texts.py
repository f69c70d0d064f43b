"""Has the libraries decode and parse each text once, though every new window reads all the lessons again."""

import pickle
import tomllib
from contextlib import contextmanager
from functools import lru_cache
from unittest.mock import patch

import chardet

_detect = chardet.detect
_loads = tomllib.loads


@lru_cache(1024)
def _pickled_tables(text):
    return pickle.dumps(_loads(text))


def _tables(text, **options):
    """A fresh copy, since a reader may change it."""
    return _loads(text, **options) if options else pickle.loads(_pickled_tables(text))


@contextmanager
def same_texts():
    with patch("chardet.detect", lru_cache(1024)(_detect)), patch("tomllib.loads", _tables):
        yield
