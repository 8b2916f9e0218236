"""Usage: timed.py LOG COMPILER ARGUMENT ...

Runs one of pip's compiler commands, and adds what it took to the log, for replay.py.
"""

import json
import os
import sys
import time

log, *command = sys.argv[1:]
start = time.monotonic()
_, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
call = {"start": start, "end": time.monotonic(), "links": "-shared" in command}
call |= {"cpu": usage.ru_utime + usage.ru_stime, "megabytes": usage.ru_maxrss // 1024}
if call["links"] or "-c" in command:
    with open(log, "a") as file:
        print(json.dumps(call), file=file)
sys.exit(os.waitstatus_to_exitcode(status))
