"""What the extbuild program runs in the target Python. Each answers with one line of JSON."""
