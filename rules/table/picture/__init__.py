"""The table as a scene, for one viewer."""
