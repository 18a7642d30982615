"""ML Labs."""
