"""The parts that run beside a project's own build backend, in its process."""
