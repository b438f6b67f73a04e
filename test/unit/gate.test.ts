import { expect, test } from "vitest";
import { invocationsIn } from "../../src/engine/shell/invocations";
import { isRunOf } from "../../src/engine/shell/match";
import { configOf, nudgesMatching, PLACES } from "../support/cases";

const FORCE = ["--force", "-f", "+*"];
const matches = (line: string, runs: string, withAny: readonly string[] = []) =>
  invocationsIn(line).some((each) => isRunOf(each, runs, withAny, PLACES));

const gate = (when: object, message = "No.") =>
  configOf({ nudges: [{ id: "n", pattern: "gate", when, message }] }).nudges;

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
])("%j is a force push", async (line) => {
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
  ["npx -y prisma@5 migrate reset", "prisma migrate reset"],
  ["pnpm --filter db exec prisma migrate reset", "prisma migrate reset"],
  ["yarn prisma migrate reset", "prisma migrate reset"],
  ["./node_modules/.bin/prisma migrate reset", "prisma migrate reset"],
  ["python3.12 -u -m pip install a", "pip install"],
  ["uv run --with a python -m pip install a", "pip install"],
  [".venv/bin/pip3 install a", "pip install"],
  ["bundle exec rake db:drop", "rake db:drop"],
  ["GIT.EXE push", "git push"],
  ['cmd //c "cd app & git push"', "git push"],
  ["pwsh -NoProfile -Command 'Remove-Item a'", "rm"],
  [`powershell -enc ${Buffer.from("git push", "utf16le").toString("base64")}`, "git push"],
])("%j runs %j", (line, runs) => {
  expect(matches(line, runs)).toBe(true);
});

test.each([
  ["uv pip install a", "pip install"],
  ["pnpm rm a", "rm"],
  ["python tool.py -m pip install", "pip install"],
])("%j does not run %j", (line, runs) => {
  expect(matches(line, runs)).toBe(false);
});

test.each([
  ["git commit -nm x", "git commit", "--no-verify", true],
  ["git commit -m --no-verify", "git commit", "--no-verify", false],
  ["git push -f", "git push", "--force", true],
  ["cd src && rm generated/a.ts", "rm", "src/generated/*", true],
  ["rm /srv/shop/src/generated/a.ts", "rm", "src/generated/*", true],
])("%j is %j with %j: %s", (line, runs, argument, expected) => {
  expect(matches(line, runs, [argument])).toBe(expected);
});

test.each([
  "if ($?) { git.exe push --force }",
  "& 'C:\\Program Files\\Git\\git.exe' push -f 2>&1 | Out-Null",
  "git log --format=%h -- .; git push `\n -f",
  "$flag = '-f'; git push $flag",
  'Write-Host "$(git push -f)"',
  "$out = git push -f",
  "Start-Process git -ArgumentList 'push','-f' -Wait",
  "'git push -f' | iex",
  "git stash drop stash@{0}; 1..2 | % { git push -f }",
  "bash -c 'git push -f'",
])("in PowerShell, %j is a force push", async (line) => {
  expect(await nudgesMatching(gate({ runs: "git push", with: FORCE }), line, "PowerShell")).toEqual(["n"]);
});

test.each([
  "Write-Host 'git push -f' # git push -f",
  '"git push -f"',
  "$a = @'\ngit push -f\n'@",
  "<# git push -f #> git push",
])("in PowerShell, %j is not", async (line) => {
  expect(await nudgesMatching(gate({ runs: "git push", with: FORCE }), line, "PowerShell")).toEqual([]);
});

test("a gate on the Bash tool covers the other tools that run commands", async () => {
  const nudges = gate({ tool: "Bash", matches: "deploy" });
  expect(
    await Promise.all(
      ["PowerShell", "Monitor", "Grep"].map((tool) => nudgesMatching(nudges, "deploy", tool)),
    ),
  ).toEqual([["n"], ["n"], []]);
});

test("a gate does not stop the launcher that its message asks for", async () => {
  const nudges = gate({ runs: "pytest" }, "Use `uv run pytest`, and do not use poetry.");
  const lines = ["uv run pytest", "uv run python -m pytest", "poetry run pytest", "pytest"];
  expect(await Promise.all(lines.map(async (line) => (await nudgesMatching(nudges, line)).length))).toEqual([
    0, 0, 1, 1,
  ]);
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

test.each([
  [{}, "stops every tool call. Name the command"],
  [{ when: {}, decision: "ask" }, "asks before every tool call"],
  [{ run: "npm publish" }, 'Copydesk also runs "npm publish" each time'],
  [{ event: "UserPromptSubmit" }, "stops every prompt"],
])("the gate %j is questioned for its lack of a condition, and works", (keys, message) => {
  const { problems, nudges } = configOf({ nudges: [{ id: "n", pattern: "gate", message: "No.", ...keys }] });
  expect(problems).toMatchObject([{ severity: "warning", message: expect.stringContaining(message) }]);
  expect(nudges).toHaveLength(1);
});
