import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Scratch } from "./scratch";

/** A UserInputChange handler that logs its calls. For the input "slow" it takes its time, and then suggests "STALE". */
export function typingHandler(box: Scratch, debounce_ms = 500) {
  const script = box.write(
    "watch.sh",
    `event=$(cat); printf '%s\\n' "$event" >> calls
     case "$event" in
       *'"input":"slow"'*) sleep 0.7; echo '{"suggestion":"STALE","annotation":"STALE"}' ;;
       *) echo '{"annotation":"from the handler"}' ;;
     esac`,
  );
  return {
    hooks: { UserInputChange: { command: `sh ${script}`, debounce_ms } },
    inputs: () =>
      (existsSync(join(box.project, "calls")) ? box.read("calls").trim().split("\n") : []).flatMap((line) =>
        line ? JSON.parse(line).input || [] : [],
      ),
  };
}
