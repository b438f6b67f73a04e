import type { WorkKind } from "./kinds";

/** What the runners themselves printed. No other part of a command's output is kept. */
export interface Summary {
  readonly outcomes: Readonly<Partial<Record<WorkKind, "passed" | "failed">>>;
  /** The last lines report failed tests, whatever the exit code says. */
  readonly endsInFailure?: boolean;
  /** Something was printed before git's line on a new commit, as its hooks do. */
  readonly hasHookOutput?: boolean;
  /** How many tests passed. */
  readonly count?: number;
}

const lines = (...patterns: readonly RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), "m");

const COMPILE_ERROR = lines(
  /\berror (?:TS|CS)\d+|^error(?:\[E\d+\]|: could not compile)|^Found [1-9]\d* errors? in|^[1-9]\d* errors?, \d+ warning/,
);

const FAILED: Readonly<Record<WorkKind, RegExp>> = {
  tests: lines(
    /^[\s=#ℹ]*(?:(?:Tests?|Test (?:Files|Suites)):? +)?(?:\d+ \w+[,|] )*[1-9]\d* (?:failed|failing|fail\b|errors? in )/,
    /^\s*(?:--- )?FAIL\b|^FAILED\b|^FAILURES!|^ERRORS!|^Failed!|test result: FAILED|^[#ℹ] fail [1-9]/,
    /\b(?:Failures|Errors): [1-9]|, [1-9]\d* (?:failures?|failed)\b|^BUILD FAILED|BUILD FAILURE/,
  ),
  build: lines(
    COMPILE_ERROR,
    /BUILD FAIL|Build FAILED|Build failed|Failed to compile|^make.*: \*\*\* |\[build failed\]/,
  ),
  lint: lines(
    /\([1-9]\d* errors?, \d+ warning|^Found [1-9]\d* errors?\.|^[1-9]\d* issues?[:.]|, [1-9]\d* offenses? detected|^error: could not compile/,
  ),
  types: COMPILE_ERROR,
  commit: lines(/^nothing (?:added )?to commit|^no changes added to commit|^husky - .* (?:failed|exited)/),
  push: lines(
    /^ ! \[(?:remote )?rejected\]|^error: failed to push|^fatal: .*(?:upstream|remote|access|push destination)/,
  ),
};

const PASSED: Readonly<Record<WorkKind, RegExp>> = {
  tests: lines(
    /\b[1-9]\d* (?:passed|passing|pass\b)|^ok\s+(?:\d|\S+\s+(?:\d|\(cached))|^\s*(?:--- )?PASS\b|^OK\b|^Passed!|^[#ℹ] pass [1-9]/,
    /\bFailures: 0\b|, 0 failures\b|^BUILD SUCCESSFUL/,
  ),
  build: lines(/BUILD SUCCESS|Build succeeded|Compiled successfully|✓ built in|^\s*Finished .* target/),
  lint: lines(/^All checks passed|^0 issues|no offenses detected|No ESLint warnings/),
  types: lines(/^Success: no issues found|^0 errors, \d+ warning|Found 0 errors|\[OK\] No errors/),
  commit: lines(/^\[[^\s\]]+(?: \(root-commit\)| HEAD)? [\da-f]{7,}\]/),
  push: lines(/^ [ +*] ?(?:[\da-f]+\.{2,3}[\da-f]+|\[new \w+\]) +\S+ -> |^Everything up-to-date/),
};

const LONGEST_READ = 40_000;
const LAST_LINES = 8;
// eslint-disable-next-line no-control-regex -- a colour starts with the escape character
const COLOUR = /\u001b\[[\d;]*m/g;

export function summaryOf(output: string): Summary | undefined {
  const text = output.slice(-LONGEST_READ).replace(COLOUR, "");
  const outcomes = Object.entries(FAILED).flatMap(([name, failed]) => {
    const kind = name as WorkKind;
    const hasPassed = PASSED[kind].test(text);
    // A `git status` after a commit finds nothing to commit.
    if (failed.test(text) && !(kind === "commit" && hasPassed)) return [[kind, "failed"]];
    return hasPassed ? [[kind, "passed"]] : [];
  });
  if (outcomes.length === 0) return undefined;
  const end = text.trimEnd().split("\n").slice(-LAST_LINES).join("\n");
  const count = [...text.matchAll(/\b(\d+) pass(?:ed|ing)|^[#ℹ] pass (\d+)/gm)].at(-1);
  return {
    outcomes: Object.fromEntries(outcomes) as Summary["outcomes"],
    endsInFailure: FAILED.tests.test(end) || undefined,
    hasHookOutput: text.trimStart().search(PASSED.commit) > 0 || undefined,
    count: count && Number(count[1] ?? count[2]),
  };
}

const SAYS_IT_WORKED = String.raw`[^\n]{0,60}(?:pass|succe|green|clean|\bok\b|\bno errors|exit code 0|✓|✅)`;
const REPORTED: Readonly<Record<WorkKind, RegExp>> = {
  tests: new RegExp(`(?:test|spec|suite|\\bCI\\b)${SAYS_IT_WORKED}|\\d+ passed`, "i"),
  build: new RegExp(`(?:build|\\bCI\\b)${SAYS_IT_WORKED}|compile[sd]`, "i"),
  lint: new RegExp(`(?:lint|ruff|clippy|\\bCI\\b)${SAYS_IT_WORKED}`, "i"),
  types: new RegExp(`(?:type|tsc|mypy|\\bCI\\b)${SAYS_IT_WORKED}|compile[sd]`, "i"),
  commit: /\bcommitted\b|\bcommits?\b[^\n]{0,40}\b[\da-f]{7}/i,
  push: /\bpushed\b/i,
};

/** What a person, a subagent or a tool says has worked. */
export function reportsIn(text: string): WorkKind[] {
  const read = text.slice(-LONGEST_READ);
  return Object.entries(REPORTED).flatMap(([kind, pattern]) =>
    pattern.test(read) ? (kind as WorkKind) : [],
  );
}
