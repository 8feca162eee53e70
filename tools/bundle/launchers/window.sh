# Opens the window, and says in a dialog why if that fails. The build defines `speak`, which sets the words.
export BOARDROOM_LAUNCHER="$here/${0##*/}"
system=$(uname)
if [ "$system" = Darwin ]; then
    folder="$HOME/Library/Application Support/boardroom"
else
    folder=${XDG_DATA_HOME:-$HOME/.local/share}/boardroom
fi
folder=${BOARDROOM_HOME:-$folder}
case $folder in "~"/*) folder=$HOME/${folder#??} ;; esac

open_log() {
    log_file=$folder/window.log
    (umask 077 && mkdir -p "$folder" && : >>"$log_file") 2>/dev/null || log_file=$(mktemp) || log_file=/dev/null
    [ "$(wc -c <"$log_file")" -le 1048576 ] || : >"$log_file"
    echo "--- $(date '+%Y-%m-%d %H:%M:%S') $BOARDROOM_LAUNCHER" >>"$log_file"
}

show() {
    printf '%s\n' "$1" >&2
    if [ "$system" = Darwin ]; then
        osascript -e 'on run argv' -e 'display alert "Boardroom" message (item 1 of argv) as critical' -e 'end run' "$1"
    elif [ -z "$DISPLAY$WAYLAND_DISPLAY" ]; then
        return
    elif command -v zenity; then
        zenity --error --title=Boardroom --no-markup --width=520 --text="$1"
    elif command -v kdialog; then
        kdialog --title Boardroom --error "$1"
    elif command -v xmessage; then
        # Its font has no other scripts, and it does not wrap.
        speak en
        message | fold -s -w 100 | xmessage -title Boardroom -center -default okay -file -
    else
        message >>"$log_file"
        xdg-open "$log_file"
    fi >/dev/null 2>&1
}

message() {
    if [ "$system" != Darwin ] && [ ! -d "$here/runtime" ]; then
        reason=$unpack
    elif ! "$python" -c '' 2>/dev/null; then
        reason=$damaged
    else
        case $last_line in
        ---\ *) reason="$status $exit_code" ;;
        ModuleNotFoundError* | ImportError*) reason=$(printf '%s\n\n%s' "$damaged" "$last_line") ;;
        *) reason=$last_line ;;
        esac
    fi
    printf '%s\n\n%s\n\n%s\n%s\n' "$failed" "$reason" "$log" "$log_file"
}

fail() {
    last_line=$(grep -a . "$log_file" | tail -n 1)
    # After a crash, the log ends in the middle of a list of calls.
    [ "$exit_code" -le 128 ] || last_line='--- '
    language=${LANGUAGE:-${LC_ALL:-${LC_MESSAGES:-$LANG}}}
    [ "$system" != Darwin ] || language=$(defaults read -g AppleLanguages | tr -d '("\n ')
    speak en
    speak "${language%%[-_.:,)]*}"
    show "$(message)"
    exit "$exit_code"
}

if [ -n "$BOARDROOM_FAILED" ]; then
    log_file=$BOARDROOM_FAILED exit_code=1
    fail
fi
open_log

if [ "$system" = Darwin ]; then
    case $1 in -psn_*) shift ;; esac # The Finder may add its number for the process.
    # macOS sends links and files to the process that it started, so Python must take this one over.
    # If it fails, it hands the process back. macOS reports a crash by itself.
    "$python" -c '' 2>>"$log_file" || { exit_code=$? && fail; }
    exec "$python" -P -c "
import os, sys, traceback
log = sys.argv.pop(1)
try:
    $code
    sys.exit()
except SystemExit as end:
    if not end.code:
        raise
    print(end.code, file=sys.stderr, flush=True)
except Exception:
    traceback.print_exc()
launcher = os.environ['BOARDROOM_LAUNCHER']
os.execve(launcher, [launcher], os.environ | {'BOARDROOM_FAILED': log})
" "$log_file" "$@" 2>>"$log_file"
fi

"$python" -P -X faulthandler -c "$code" "$@" 2>>"$log_file"
exit_code=$?
case $exit_code in
0 | 129 | 130 | 143) exit "$exit_code" ;; # It was closed, or asked to stop.
*) fail ;;
esac
