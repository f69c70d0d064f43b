"""Playtests of a massed battle."""
