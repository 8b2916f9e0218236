"""Is pip, within the transaction if there is one. It gives no answer of its own."""

import json
import os
import sys

from extbuild import journal, take_over
from extbuild.installers.pip_program import run_pip

request = json.loads(sys.argv[1])
sys.path[:] = filter(None, sys.path)
os.chdir(request["folder"])
journal.watch()
take_over.start()  # under -I, Python has not loaded our sitecustomize
run_pip(request["place"], request["arguments"])
