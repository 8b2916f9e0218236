"""The ways to pip and uv."""
