import { expect, test } from "vitest";
import { invocationsIn } from "../../src/engine/shell/invocations";
import { isRunOf, listOf } from "../../src/engine/shell/match";
import { configOf } from "../support/cases";

const FORCE = ["--force", "-f", "+*"];
const matches = (line: string, runs: string, withAny: readonly string[] = []) =>
  invocationsIn(line).some((each) => isRunOf(each, runs, withAny));

test.each([
  "git push origin main --force",
  "git -C app -c a=b --no-pager push -uf origin x",
  "/usr/bin/git 'push' \"+topic:main\"",
  "A=1 sudo -u root env -u B C=2 nice -n 5 timeout 10 git push -f",
  "true && (cd app; { git push -f; }) | tee log &",
  'echo "$(git push -f)"',
  "echo `git push -f`",
  "diff <(git push -f) a",
  "if true; then for r in a; do git push -f $r; done; fi",
  "bash -lc 'sh -c \"git push -f\"'",
  "bash <<EOF\ngit push -f\nEOF",
  "echo 'git push -f' | sh",
  "cat <<EOF\n$(git push -f)\nEOF",
  "eval git push -f",
  "echo a | xargs -n 1 git push -f",
  "find . -name x -exec git push -f \\;",
  "F=--force; git push $F",
  "git \\\n  push \\\n  -f",
])("%j is a force push", (line) => {
  expect(matches(line, "git push", FORCE)).toBe(true);
});

test.each([
  "git push --force-with-lease",
  "git push && rm -f x",
  "git push origin c++",
  "git --no-pager log push -f",
  "git stash push -f",
  "git push -- -f",
  "echo git push -f",
  "echo bash -c 'git push -f'",
  "git commit -m 'git push -f' # git push -f",
  "cat <<'EOF'\n$(git push -f)\nEOF",
  "command -v git push -f",
  "git push 'unclosed",
])("%j is not", (line) => {
  expect(matches(line, "git push", FORCE)).toBe(false);
});

test.each([
  ["sudo ls", "sudo", true],
  ["./tool x", "./tool", true],
  ["tool x", "./tool", false],
  ["./tool x", "tool", false],
  ["kubectl -n prod delete pod a", "kubectl delete", true],
  ["kubectl get delete", "kubectl delete", false],
])("%j runs %j: %s", (line, runs, expected) => {
  expect(matches(line, runs)).toBe(expected);
});

test.each([
  ["rm -rf /", "remove-everything"],
  ["rm -rf ~/*", "remove-everything"],
  ["git commit --no-verify -m x", "skip-hooks"],
  ["git clean -fd", "discard-work"],
  ["dd if=a of=/dev/sda", "disks"],
  ["rm -rf /tmp/build ./dist ~/notes.txt", undefined],
  ["git checkout -b topic && dd if=/dev/zero of=/dev/null", undefined],
])("safe-shell on %j: %s", (line, id) => {
  const gate = configOf({ use: ["safe-shell"] }).nudges.find(({ when }) =>
    listOf(when?.runs).some((runs) => matches(line, runs, listOf(when?.with))),
  );
  expect(gate?.id).toBe(id && `safe-shell/${id}`);
});

test.each([
  [{ pattern: "gait", message: "m" }, 'Did you mean "gate"?'],
  [{ pattern: "gate", message: "m", when: { run: "git" } }, 'Did you mean "runs"?'],
  [{ pattern: "suggest", message: "m" }, '"command" is missing'],
  [{ pattern: "relay", message: "m", when: { runs: "git" } }, "only for a tool call"],
  [{ pattern: "relay", message: "{output}" }, 'Add "run"'],
  [{ pattern: "relay", message: "m", when: { matches: "(" } }, "not valid"],
])("the nudge %j is a problem, and does not run", (nudge, advice) => {
  expect(configOf({ nudges: [{ id: "n", ...nudge }] })).toMatchObject({
    nudges: [],
    problems: [{ message: expect.stringContaining(advice) }],
  });
});
