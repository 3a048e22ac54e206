#!/usr/bin/env bash
# Builds the Windows bundle on Linux, under wine, and tries it.
#
#   scripts/build_windows.sh           dist/Blocks-VERSION-windows-x64.zip, self-tested
#   scripts/build_windows.sh --tests   and then the model and storage tests, on Windows Python
#
# Needs wine, micromamba, pip, git, unzip and xvfb-run. Windows Python and wine's own files
# (2 GB) stay in ~/.cache/blocks-wine for the next run.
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
python=$cache/python/python.exe
export WINEPREFIX=$cache/prefix WINEARCH=win64 WINEDEBUG=-all
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
export LC_ALL=C.UTF-8 # wine reads file names by the locale
mkdir -p "$cache"
exec 9>"$cache/lock"
flock --nonblock 9 || { echo "Another build is using $cache." >&2 && exit 1; }
trap 'wineserver --kill || true' EXIT # of this prefix only

# Python dies if wine hands it a file for a stream, and a crashed .exe waits on a dialog.
win() { timeout 600 wine "$@" </dev/null 2>&1 | cat; }

if [ ! -e "$cache/ready" ]; then
    echo "== Installing Windows Python"
    rm -rf "$cache/python"
    micromamba create -qy -p "$cache/python" --platform win-64 -c conda-forge python=3.11 tk
    # pip reads dependency markers as on Linux, so the last three must be named.
    python3 -m pip install -qq --platform win_amd64 --python-version 3.11 --only-binary=:all: \
        --target "$cache/python/Lib/site-packages" \
        pygame-ce py-fumen pyinstaller pytest hypothesis pefile pywin32-ctypes colorama
    wineboot --init
    touch "$cache/ready"
fi

echo "== Building"
# From a copy, so that build/ and dist/Blocks stay Linux's.
rm -rf "$cache/source"
mkdir -p "$cache/source" "$checkout/dist"
git -C "$checkout" ls-files -z --cached --others --exclude-standard |
    tar -C "$checkout" --null --files-from - --ignore-failed-read -c | tar -C "$cache/source" -x
cd "$cache/source"
# Only the build may see these DLLs, or they would hide one that the bundle lacks.
WINEPATH="Z:$cache/python/Library/bin" win "$python" scripts/bundle.py
archive=$(basename dist/*.zip)

echo "== Trying $archive"
folder="$cache/unpacked/方块 游戏"
[ ! -e "$cache/unpacked" ] || chmod -R u+w "$cache/unpacked"
rm -rf "$cache/unpacked"
mkdir -p "$folder"
unzip -q "dist/$archive" -d "$folder"
chmod -R a-w "$folder"
win "$folder/Blocks/Blocks.exe" --self-test
win "$folder/Blocks/Blocks.exe" verify tests/formats/v1/replays/marathon-bot.blocks --json |
    grep '"ok": true'
cp "dist/$archive" "$checkout/dist/"

if [ "$*" = --tests ]; then
    echo "== Testing"
    WINEPATH="Z:$cache/python/Library/bin" \
        win "$python" -m pytest -q tests/model tests/storage tests/formats
fi
echo "Built dist/$archive"
