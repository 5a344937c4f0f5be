"""Matches in forms to publish. Each format is made from an `Account`, which holds only its view."""
