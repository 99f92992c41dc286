"""Write a file again as people's tools save it: resave.py FORM INPUT OUTPUT."""

import sys
from array import array
from pathlib import Path

form, source, target = sys.argv[1:]
data = Path(source).read_bytes()
if form == "windows":
    data = b"\xef\xbb\xbf" + data.rstrip(b"\n").replace(b"\n", b"\r\n")
elif form == "big-endian":
    words = array("I", data)
    words.byteswap()
    data = words.tobytes()
else:
    data = data[: int(form)]
Path(target).write_bytes(data)
