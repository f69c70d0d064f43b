"""What every game with a ship overhead shares: comms, targeting and scatter, with their odds and words.

Each rule's text and numbers are in assets/rules/support.toml, from which another game's book borrows them.
"""
