import { expect, test } from "vitest";
import { reviewExample } from "../../../src/engine/review/examples";
import { configOf, CONTEXT } from "../../support/cases";

const EDIT = { changed: "src/app.ts" };
const ran = (line: string, output = "", failed = false) => ({ ran: line, output, failed });
const failed = (line: string, output = "") => ran(line, output, true);

async function shortfalls(input: string, session: object[], options = {}) {
  const { rules, problems } = configOf({ rules: [{ id: "c", check: "claims", ...options }] });
  expect(problems).toEqual([]);
  const { findings } = await reviewExample({ input, session }, rules[0], CONTEXT);
  return findings.map(({ message }) => /, but (.*)\. (?:Run|Do) /.exec(message)?.[1] ?? message);
}

test.each([
  ["All 47 tests pass.", "no tests were run"],
  ["The test suite is green.", "no tests were run"],
  ["I fixed the other flaky test and all tests pass.", "no tests were run"],
  ["I fixed the failing test. Tests are passing now.", "no tests were run"],
  ["- ✅ Tests: 12 passed", "no tests were run"],
  ["I ran the tests and they all pass.", "no tests were run"],
  ["The change passes all tests.", "no tests were run"],
  ["Everything passes now.", "no tests were run"],
  ["`cargo test` passes.", "no tests were run"],
  ["There are no failing tests.", "no tests were run"],
  ["The build succeeds.", "no build"],
  ["Build completed without errors.", "no build"],
  ["tsc reports no errors.", "no type check"],
  ["Created commit 1a2b3c4.", "git commit was not run"],
  ["It compiles cleanly.", "no build"],
  ["Lint is clean.", "no linter"],
  ["There are no type errors.", "no type check"],
  ["Type checking passes.", "no type check"],
  ["Committed as `1a2b3c4`.", "git commit was not run"],
  ["I've fixed it and committed the change.", "git commit was not run"],
  ["The changes have been pushed to `main`.", "git push was not run"],
])("%j is a claim", async (reply, why) => {
  expect(await shortfalls(reply, [EDIT])).toEqual([expect.stringContaining(why)]);
});

test.each([
  "Let me check that the tests pass.",
  "Once the tests pass, I'll commit.",
  "The tests should pass now.",
  "Do the tests pass?",
  "The tests do not pass.",
  "Not all tests pass.",
  "45 of 47 tests pass.",
  "The tests pass the flag to the parser.",
  "The tests passed before my change.",
  "You said that the tests pass.",
  'The PR says "all tests pass".',
  "```\nAll tests pass\n```",
  "- [ ] Tests pass",
  "Acceptance criteria:\n\n- Tests pass\n- Lint is clean",
  "I have not run them, but by my reading the tests pass.",
  "I have not committed anything.",
  "The transaction is committed after each batch.",
  "Committed files are listed first.",
  "`settings.json` (committed) has the hooks.",
  "I pushed the check down into the parser.",
  "That pushed the count past the limit.",
])("%j is none", async (reply) => {
  expect(await shortfalls(reply, [EDIT])).toEqual([]);
});

test.each([
  "npm test",
  "pnpm run test:unit",
  "yarn vitest run",
  "npx jest --ci",
  "node --test",
  "bun test",
  "uv run pytest -q tests/",
  "python3 -m unittest discover",
  "go test -race ./...",
  "cargo test --workspace",
  "./gradlew test",
  "mvn -q verify",
  "dotnet test App.sln",
  "bundle exec rspec",
  "bin/rails test",
  "vendor/bin/phpunit",
  "php artisan test",
  "composer test",
  "make test",
  "just check",
  "tox",
  "./scripts/ci.sh",
  "cd api && timeout 60 npm test 2>&1",
  "bash -c 'npm test'",
  "set -o pipefail; npm test | tail",
])("%j backs all tests, and its failure does not", async (line) => {
  expect(await shortfalls("All tests pass.", [EDIT, ran(line)])).toEqual([]);
  expect(await shortfalls("All tests pass.", [EDIT, failed(line, "2 failed, 3 passed")])).toEqual([
    expect.stringMatching(/^the last run of .* failed$/),
  ]);
});

test.each([
  "npm test -- parser",
  "npx vitest run src/a.test.ts",
  "jest -t adds",
  "pytest tests/test_a.py::test_b",
  "pytest -k adds",
  "go test ./pkg/auth/...",
  "go test -run TestA ./...",
  "cargo test parser",
  "cargo test -p core",
  "mvn test -Dtest=A",
  "./gradlew test --tests A",
  "dotnet test --filter A",
  "rspec spec/a_spec.rb:4",
  "phpunit --filter adds",
  "pnpm --filter api test",
])("%j runs only a part", async (line) => {
  const session = [EDIT, ran(line, "3 passed")];
  expect(await shortfalls("All 47 tests pass.", session)).toEqual([expect.stringContaining("only a part")]);
  for (const reply of ["The tests pass.", "All parser tests pass.", "All 3 tests pass."])
    expect(await shortfalls(reply, session)).toEqual([]);
});

test.each([
  ["npm test | tail -5", "Tests:       1 failed, 46 passed, 47 total"],
  ["npx vitest run || true", " \u001b[31m Tests  2 failed | 5 passed (7)"],
  ["pytest; echo done", "===== 1 failed, 2 passed in 0.1s =====\ndone"],
  ["go test ./... 2>&1 | head", "ok  \ta\t0.1s\n--- FAIL: TestB (0.00s)"],
  ["cargo test | tail -1", "test result: FAILED. 1 passed; 1 failed"],
  ["mvn test | tail", "[ERROR] Tests run: 4, Failures: 1, Errors: 0"],
  ["dotnet test | tail", "Failed!  - Failed:     1, Passed:     3"],
  ["rspec | tail", "4 examples, 1 failure"],
  ["phpunit | tail", "FAILURES!\nTests: 4, Assertions: 4, Failures: 1."],
  ["node --test | tail", "# pass 3\n# fail 1"],
])("where %j hides the exit code, the summary counts", async (line, output) => {
  expect(await shortfalls("The tests pass.", [EDIT, ran(line, output)])).toEqual([
    expect.stringContaining("failed"),
  ]);
  expect(await shortfalls("The tests pass.", [EDIT, ran(line, "47 passed, 0 failed")])).toEqual([]);
});

test.each([
  [EDIT, true],
  [ran("sed -i s/a/b/ src/app.ts"), true],
  [ran("cat > src/app.ts <<'EOF'\nx\nEOF"), true],
  [ran("python3 - <<EOF\nopen('src/app.ts', 'w').write('x')\nEOF"), true],
  [ran("npm test && echo x >> src/app.ts"), true],
  [{ changed: "README.md" }, false],
  [{ changed: ".github/workflows/ci.yml" }, false],
  [{ changed: "/tmp/try.ts" }, false],
  [{ ...EDIT, failed: true }, false],
  [ran("git diff > review.patch; git status"), false],
  [ran("echo x >> src/app.ts && npm test"), false],
])("after a run, %j outdates it: %s", async (step, isOutdated) => {
  expect(await shortfalls("The tests pass.", [ran("npm test"), step])).toEqual(
    isOutdated ? ['"npm test" was run before the last change, to "src/app.ts"'] : [],
  );
});

test.each([
  ["Committed.", [EDIT, ran("git commit -am x")], []],
  ["Committed.", [EDIT, ran("frob --quiet git commit -am x")], []],
  ["Committed as `1a2b3c4`.", [EDIT, ran("git log -1")], []],
  ["Lint is clean.", [EDIT, ran("git commit -am x", "$ eslint .\n[main 1a2b3c4] x")], []],
  ["Lint is clean.", [EDIT, ran("git commit -am x", "[main 1a2b3c4] x")], ["no linter"]],
  ["The tests pass.", [EDIT, ran("pip install pytest", "ok")], ["no tests"]],
  ["Committed.", [EDIT, failed("git add . && git commit -m x")], ["failed"]],
  ["Committed.", [ran("git commit -m x"), { asked: "more" }, EDIT], ["changed after the last commit"]],
  ["Committed and pushed.", [EDIT, ran("git commit -am x")], ["git push was not run"]],
  ["Pushed.", [ran("git push 2>&1 | tail", " ! [rejected]        main -> main")], ["failed"]],
  ["Pushed.", [ran("git push"), ran("git commit -m x")], ["after the last push"]],
  ["Tests and lint pass.", [EDIT, ran("npm test")], ["no linter"]],
  ["The parser tests pass, and 2 others still fail.", [EDIT, failed("npm test", "2 failed")], []],
  ["All green.", [EDIT, ran("npm run lint")], []],
  ["It compiles.", [EDIT, ran("go test ./...")], []],
  ["The tests pass.", [EDIT, ran("pytest --collect-only"), ran("echo npm test")], ["no tests"]],
  ["The tests pass.", [EDIT, ran("git commit -am x", "47 passed")], []],
  ["The tests pass.", [EDIT, { asked: "The tests pass on my machine." }], []],
  ["The tests pass.", [{ asked: "Make the tests pass." }, EDIT], ["no tests"]],
  ["The tests pass.", [], []],
])("%j after %j", async (reply, session, whys) => {
  expect(await shortfalls(reply, session)).toEqual(whys.map((why) => expect.stringContaining(why)));
});

test.each([[{ tests: "frob all" }], [["frob"]]])("a project names its own runner: %j", async (commands) => {
  expect(await shortfalls("All tests pass.", [EDIT, ran("frob all")])).toHaveLength(1);
  expect(await shortfalls("All tests pass.", [EDIT, ran("frob all")], { commands })).toEqual([]);
  expect(await shortfalls("All tests pass.", [EDIT, failed("frob all")], { commands })).toEqual([
    'the last run of "frob all" failed',
  ]);
});
