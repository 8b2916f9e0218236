# The releases of pip and uv that extbuild is tested with. tests/e2e/test_installer_versions.py runs
# both ends of each range. Any pip is used if it passes the checks in pip_internals.py.
pip:
  oldest: "21.3.1"
  newest: "26.3.1"
  source: 21.3.1 is the last release for Python 3.6
uv:
  oldest: "0.6.17"
  newest: "0.14.0"
  replaces_files_since: "0.13.15"
  source: >-
    0.6.10 refuses `sync --frozen --dry-run`, and 0.4.30 has no `sync --dry-run` and no pylock.toml.
    When it copies, 0.6.17 writes into a file that is there, and 0.13.15 puts a new one in its place.

# What extbuild's own scripts may need, and fetch outside the environment. For pip, that is the
# newest tested release that the Python and the index have.
helpers:
  pip: pip>=21.3.1,<=26.3.1
  packaging: packaging
  tomli: tomli
