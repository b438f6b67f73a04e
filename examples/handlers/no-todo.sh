#!/bin/sh
# PreResponse, as a command. Exit code 2 sends the reply back, with stderr as the reason.
if grep -q 'TODO'; then
  echo 'Finish the work, or say what is left. Do not leave a TODO.' >&2
  exit 2
fi
