import sys

import pytest

needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="It needs SIGTERM, named pipes or symbolic links.")
