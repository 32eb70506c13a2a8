"""Runs `soda serve` on a free port of the loopback interface."""

import os
import re
import signal
import sys
from contextlib import contextmanager
from subprocess import PIPE, STDOUT, Popen
from types import SimpleNamespace


@contextmanager
def serving(*arguments, token=None, **options):
    """Gives its `url` and `pid` and, once it has been stopped with Ctrl-C, its `log` and `code`."""
    variables = {name: value for name, value in os.environ.items() if name != "SODA_TOKEN"}
    variables |= {"SODA_TOKEN": token} if token else {}
    command = [sys.executable, "-m", "soda", "serve", *map(str, arguments), "--port=0"]
    with Popen(command, stdout=PIPE, stderr=STDOUT, text=True, env=variables, **options) as process:
        try:
            first = process.stdout.readline()
            assert first.startswith("Serving"), first + process.stdout.read()
            server = SimpleNamespace(url=re.search(r"http://\S+", first)[0], pid=process.pid)
            yield server
            process.send_signal(signal.SIGINT)
            server.log, server.code = process.communicate(timeout=60)[0], process.returncode
        finally:
            process.kill()
