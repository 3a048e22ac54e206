#!/usr/bin/env bash
# Builds the Windows bundle on Linux, under wine, and tries it.
#
#   scripts/build_windows.sh           dist/Blocks-VERSION-windows-x64.zip, self-tested
#   scripts/build_windows.sh --tests   and then the model and storage tests, on Windows Python
#
# Needs wine, micromamba, pip, git, unzip and xvfb-run. Windows Python and wine's own files
# (1 GB) stay in ~/.cache/blocks-wine for the next run.
set -euo pipefail

case "$*" in
"" | --tests) ;;
*) echo "usage: $0 [--tests]" >&2 && exit 2 ;;
esac
for tool in wine micromamba python3 git unzip xvfb-run; do
    command -v "$tool" >/dev/null || { echo "$tool is needed; see docs/building.md" >&2 && exit 1; }
done
if [ -z "${BLOCKS_OWN_DISPLAY:-}" ]; then
    BLOCKS_OWN_DISPLAY=1 exec xvfb-run --auto-servernum -s "-screen 0 1366x768x24" bash "$0" "$@"
fi

checkout=$(cd "$(dirname "$0")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/blocks-wine
export WINEPREFIX=$cache/prefix WINEARCH=win64 WINEDEBUG=-all
# Without winedbg, a crash ends the program instead of waiting on a dialog.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=;ucrtbase=n,b"
export LC_ALL=C.UTF-8 # wine reads file names by the locale
# Everything is on drive C:, so Windows programs see short paths wherever the cache is.
drive=$WINEPREFIX/drive_c
mkdir -p "$cache"
exec 9>"$cache/lock"
flock --nonblock 9 || { echo "Another build is using $cache." >&2 && exit 1; }

stop_wine() { wineserver --kill 2>/dev/null || true; } # of this prefix only
trap stop_wine EXIT

# Python dies if wine hands it a file for a stream, and a crashed .exe waits on a dialog.
win() { timeout 600 wine "$@" </dev/null 2>&1 | cat; }

# Only Python may see these DLLs, or they would hide one that the bundle lacks.
win_python() { WINEPATH='C:\python\Library\bin' win 'C:\python\python.exe' "$@"; }

python_works() {
    win_python -c 'import numpy, pygame, websockets, PyInstaller, pytest, tkinter; tkinter.Tk()'
}

install() {
    stop_wine
    chmod -R u+w "$cache"
    find "$cache" -mindepth 1 -maxdepth 1 ! -name lock -exec rm -rf {} +
    wineboot --init
    # micromamba writes the prefix into _tkinter.pyd, and ruins it with one over 40 characters.
    micromamba create -qy --prefix "$drive/python" --relocate-prefix C:/python \
        --platform win-64 -c conda-forge python=3.11 tk
    # NumPy calls functions that wine's C runtime lacks, so Microsoft's goes where Windows has it.
    cp --remove-destination "$drive/python/ucrtbase.dll" "$drive/windows/system32/"
    # pip reads dependency markers as on Linux, so the last three must be named.
    python3 -m pip install -qq --platform win_amd64 --python-version 3.11 --only-binary=:all: \
        --target "$drive/python/Lib/site-packages" \
        ifaddr numpy pygame-ce websockets pyinstaller pytest pefile pywin32-ctypes colorama
}

if [ ! -e "$cache/ready" ] || ! python_works >/dev/null; then
    echo "== Installing Windows Python"
    install
    python_works || { echo "Windows Python does not work. The cause is above." >&2 && exit 1; }
    touch "$cache/ready"
fi

echo "== Building"
# From a copy, so that build/ and dist/Blocks stay Linux's.
rm -rf "$drive/source"
mkdir -p "$drive/source" "$checkout/dist"
git -C "$checkout" ls-files -z --cached --others --exclude-standard |
    tar -C "$checkout" --null --files-from - --ignore-failed-read -c | tar -C "$drive/source" -x
cd "$drive/source"
# PyInstaller reads micromamba's records, which name the home folder, in the default encoding.
PYTHONUTF8=1 win_python scripts/bundle.py
archive=$(basename dist/*.zip)

echo "== Trying $archive"
folder="unpacked/方块 游戏"
[ ! -e "$drive/unpacked" ] || chmod -R u+w "$drive/unpacked"
rm -rf "$drive/unpacked"
mkdir -p "$drive/$folder"
unzip -q "dist/$archive" -d "$drive/$folder"
chmod -R a-w "$drive/$folder"
program=C:/$folder/Blocks/Blocks.exe
win "$program" --self-test
win "$program" verify tests/formats/v1/replays/marathon-bot.blocks --json | grep '"ok": true'
cp "dist/$archive" "$checkout/dist/"

if [ "$*" = --tests ]; then
    echo "== Testing"
    win_python -m pytest -q tests/model tests/storage tests/formats
fi
echo "Built dist/$archive"
