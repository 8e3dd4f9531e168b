#!/bin/sh
# Gradescope runs this once, as root, to make the image. Everything is built here.
set -eu
source=$(dirname "$(readlink -f "$0")")
cd "$source/tools"
sh grading/setup/install grade
cmake --preset default
cmake --install build --prefix /usr/local
rm -r build
/usr/local/bin/parlabs prepare "$source/course"
