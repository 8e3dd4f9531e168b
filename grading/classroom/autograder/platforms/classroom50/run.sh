#!/bin/sh
# Grades the student's checkout, which is the working folder. Any status but 0 tells Classroom 50
# of a fault of the grader.
set -eu
bundle=$(dirname "$0")
chmod o-rwx . "$bundle"
rm -rf result.json release-body.md # the student may have committed them
cp "$bundle/not_graded" result.json
exec parlabs autograde "$bundle/course" --for classroom50 --from . --out result.json
