#!/usr/bin/env bash
# Usage: tools/fuzz.sh BUILD [READER [SECONDS]]
# Each reader starts from the project's own samples. What breaks it is left in BUILD/found.
set -euo pipefail
build=$1
readers=(wslevel wsnav wsfog objects map scen 3dmap 3dscen tmx ldtk csv png)
if [[ " ${readers[*]} " != *" ${2:-map} "* ]]; then
  echo "fuzz: there is no reader named $2; there are: ${readers[*]}" >&2
  exit 2
fi

shopt -s nullglob
for reader in "${readers[@]}"; do
  [[ $reader == "${2:-$reader}" ]] || continue
  corpus=$build/corpus/$reader
  mkdir -p "$corpus" "$build/found"
  cp {resources/samples,tests/data,tests/data/*,tests/fuzz/seeds}/*."$reader" "$corpus"
  [[ $reader != tmx ]] || cp tests/data/maps/*.tmj "$corpus"
  longest=16384
  [[ $reader != wsnav ]] || longest=65536
  WAYSMITH_READER=$reader "$build/bin/fuzz-readers" "$corpus" -max_total_time="${3:-600}" \
    -timeout=60 -rss_limit_mb=6000 -max_len="$longest" -artifact_prefix="$build/found/$reader-"
done
