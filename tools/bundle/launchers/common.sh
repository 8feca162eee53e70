# The start of every launcher for Linux and macOS. The build sets `python` and `code` above it.
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P)
python=$here/$python

# These were meant for some other Python.
for name in $(env | LC_ALL=C sed -n 's/^\(PYTHON[A-Z0-9_]*\)=.*/\1/p'); do
    unset "$name"
done
export PYTHONNOUSERSITE=1 PYTHONDONTWRITEBYTECODE=1
# OpenSSL would look for its settings in the folder in which it was compiled.
export OPENSSL_CONF="${OPENSSL_CONF:-/dev/null}"
