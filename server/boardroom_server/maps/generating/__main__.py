"""python -m boardroom_server.maps.generating COUNTRIES SEED writes the packed map to standard output, for a server."""

import os
import signal
import sys

from boardroom_protocol.codec import encode

if __name__ == "__main__":
    # Ctrl+C in a terminal reaches this too; the server stops it in its own time.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # It would start a thread for each core, and none is used.
    from boardroom_server.maps.generating.generator import generate

    sys.stdout.buffer.write(encode(generate(int(sys.argv[1]), int(sys.argv[2]))))
