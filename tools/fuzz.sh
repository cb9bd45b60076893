#!/usr/bin/env bash
# Usage: tools/fuzz.sh BUILD [READER] [--short]
# It runs for ten minutes, or with --short tries the same few thousand inputs every time, on all cores.
# Each reader starts from the project's own samples. What breaks it is left in BUILD/found.
set -euo pipefail
build=$1
only=${2:-}
effort=(-max_total_time=600)
corpora=$build/corpus
readers=(wslevel wsnav wsfog wscapture edits objects map scen 3dmap 3dscen tmx world ldtk tscn tres wstiles csv png
  trace.yaml trace.csv)
if [[ $only == --short ]]; then
  rm -rf "$build/short-corpus"
  printf '%s\n' "${readers[@]}" | xargs -P "$(getconf _NPROCESSORS_ONLN)" -I{} "$0" "$build" {} --short
  exit
fi
if [[ ${3:-} == --short ]]; then
  effort=(-seed=1 -runs=3000 -verbosity=0 -print_funcs=0)
  corpora=$build/short-corpus
fi
if [[ " ${readers[*]} " != *" ${only:-map} "* ]]; then
  echo "fuzz: there is no reader named $only; there are: ${readers[*]}" >&2
  exit 2
fi

shopt -s nullglob
for reader in "${readers[@]}"; do
  [[ $reader == "${only:-$reader}" ]] || continue
  echo "fuzz: $reader"
  corpus=$corpora/$reader
  mkdir -p "$corpus" "$build/found"
  cp {resources/samples,tests/data,tests/data/*,tests/fuzz/seeds}/*."$reader" "$corpus"
  [[ $reader != tmx ]] || cp tests/data/maps/*.tmj "$corpus"
  [[ $reader != trace.yaml ]] || cp tests/fuzz/seeds/*.trace.json "$corpus"
  longest=16384
  [[ $reader != wsnav && $reader != wscapture ]] || longest=65536
  WAYSMITH_READER=$reader "$build/bin/fuzz-readers" "$corpus" "${effort[@]}" \
    -timeout=60 -rss_limit_mb=6000 -max_len="$longest" -artifact_prefix="$build/found/$reader-"
done
