"""Deciding equality by evaluation at seeded points, in arithmetic that is the same on every platform."""
