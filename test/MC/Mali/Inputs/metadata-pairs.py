"""Print the `key: scalar` pairs of a metadata block, one on each line."""

import re
import sys

block = sys.stdin.read().rpartition(".mali_metadata")[2]
print(*re.findall(r'\w+: (?:"[^"]*"|\[[\d, ]+\]|[\w-]+)', block), sep="\n")
