"""The words for calls, travel, landings, strikes and pods."""
