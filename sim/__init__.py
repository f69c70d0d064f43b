"""Hot LZ."""
