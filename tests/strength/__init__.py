"""Measures how well the engine plays. docs/strength.md gives the method and the figures."""
