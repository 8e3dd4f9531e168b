#!/bin/sh
# PrairieLearn runs this, from /grade/tests, for each submission.
cd "$(dirname "$0")/.." || exit
chmod o-rwx .
mkdir -p results student
cp tests/not_graded results/results.json
parlabs autograde tests/course --for prairielearn --from student --out results/results.json
exit 0
