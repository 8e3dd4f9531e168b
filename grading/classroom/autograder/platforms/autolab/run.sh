#!/bin/sh
# Grades the hand-in, which is whatever else Autolab has put into the working folder.
set -eu
chmod o-rwx .
# Tango's own copies of the key and the hand-in.
[ ! -d /home/mount ] || chmod -R o-rwx /home/mount
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir "$work/handin"
for file in *; do
  case $file in
    Makefile | autograde-Makefile | autograde.tar | autograder | output.log | settings.json) ;;
    *) cp -RP -- "$file" "$work/handin" ;;
  esac
done
cp autograder/not_graded "$work/results"
parlabs autograde autograder/course --for autolab --from "$work/handin" --out "$work/results" >&2 || true
cat "$work/results"
