"""`python -m extbuild` builds for that Python, as `python -m pip` installs into it."""

import os
import sys

from extbuild import main

os.environ["EXTBUILD_DEFAULT_PYTHON"] = sys.executable
main()
