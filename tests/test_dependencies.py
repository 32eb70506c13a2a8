import subprocess
import sys

from tests.conftest import ROOT


def test_importing_soda_and_parsing_need_no_other_package():
    program = (
        "import importlib.util, sys\n"
        "assert importlib.util.find_spec('yaml') is None\n"
        f"sys.path.append({str(ROOT)!r})\n"
        "import soda\n"
        "parse = soda.load('sample').parse('set a timer for ten minutes')\n"
        "print(parse.intent, parse.slots[0].resolved.value, parse.to_dict()['text'])"
    )
    # -I and -S leave only the standard library on the path.
    done = subprocess.run([sys.executable, "-I", "-S", "-c", program], capture_output=True, text=True)
    assert done.stdout == "set_timer 600 set a timer for ten minutes\n", done.stderr
