"""Compare malic's figures for Mesa's binaries with those that Mesa printed."""

import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

# The bytes do not hold these.
FROM_THE_NOTE = {"loops", "spills", "fills", "preloads"}

reference, scratch = map(Path, sys.argv[1:])
scratch.mkdir(parents=True, exist_ok=True)
for core in ("g72", "g52", "g57", "g610"):
    with gzip.open(reference / f"{core}.jsonl.gz") as lines:
        records = [json.loads(line) for line in lines]
    files = [scratch / f"{index}.bin" for index in range(len(records))]
    for file, record in zip(files, records):
        file.write_bytes(bytes.fromhex(record["hex"]))
    command = ["malic", "--core", core, "-x", "binary", "--format", "json", *files]
    shaders = json.loads(subprocess.check_output(command))["shaders"]

    equal = 0
    for record, shader in zip(records, shaders):
        ours = shader["variants"][0]["stats"]
        mesa = {k: float(v) for v, k in re.findall(r"([\d.]+) (\w+)", record["stats"])}
        different = [
            f"{column} {ours[column]} for {mesa[column]}"
            for column in sorted(ours.keys() - FROM_THE_NOTE)
            if abs(ours[column] - mesa[column]) > 1e-4
        ]
        equal += not different
        if different:
            print(core, record["name"], record["stage"], different, file=sys.stderr)
    print(f"{core}: {equal} of {len(records)} equal")
