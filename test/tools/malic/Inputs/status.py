"""Run a command, with its errors on standard output, and print its exit status."""

import subprocess
import sys

print("status", subprocess.run(sys.argv[1:], stderr=subprocess.STDOUT).returncode)
