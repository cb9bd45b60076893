#!/usr/bin/env bash
# Usage: tools/get_godot.sh FOLDER
# Makes FOLDER/godot, which runs Godot 4. Debian 12 and 13 have only Godot 3, so it unpacks Debian
# 14's build and its libraries into that folder, from this system's mirror. It installs nothing.
set -euo pipefail
mkdir -p "$1"
folder=$(cd "$1" && pwd)
[[ ! -x $folder/godot ]] || exit 0

# shellcheck disable=SC2016 # The format is apt's own.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1)
rm -rf "$folder/root"
mmdebstrap --quiet --variant=extract --include=godot \
  --aptopt='Acquire::Check-Valid-Until "false"' forky "$folder/root" "deb $mirror forky main"

libraries=$folder/root/usr/lib/$(uname -m)-linux-gnu
loaders=("$libraries"/ld-linux*.so.?)
printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' \
  "${loaders[0]}" "$libraries:$libraries/pulseaudio" "$folder/root/usr/bin/godot" >"$folder/godot"
chmod +x "$folder/godot"
