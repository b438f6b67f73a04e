import { subcommandStarts } from "../shell/arguments";
import { gitCommandOf } from "../shell/git";
import { type Program, programOf } from "../shell/invocation";
import { isWrapper } from "../shell/wrappers";
import { CHECK_KINDS, type WorkKind } from "./kinds";

/** What a program's run says about the work. */
export interface Runner {
  readonly runs: readonly WorkKind[];
  /** What it may run as well. The record cannot tell. */
  readonly mayRun: readonly WorkKind[];
  /** It runs only some of the tests. */
  readonly isFiltered: boolean;
}

const COMPILES: readonly WorkKind[] = ["build", "types"];

/** To add a runner, add a row: the start of its command, what it runs, and what it may run too. The first match counts. */
const RUNNERS: readonly (readonly [command: string, runs: WorkKind, mayRun?: readonly WorkKind[]])[] = [
  // JavaScript
  [
    "vitest(?: run)?|jest|mocha|ava|tap|jasmine|karma start|playwright test|cypress run|(?:bun|deno|ng|react-scripts) test|(?:node|tsx)(?= .*--test\\b)",
    "tests",
  ],
  ["tsc|vue-tsc|tsgo|svelte-check|flow|deno check", "types", ["build"]],
  ["(?:vite|next|nuxt|astro|ng|nest|tauri|parcel|bun) build|webpack|rollup|esbuild|tsup", "build", ["types"]],
  [
    "eslint|biome|oxlint|stylelint|standard|xo|prettier(?= .*(?:--check|-c)\\b)|(?:next|deno|ng) lint|markdownlint\\S*",
    "lint",
  ],
  // Python
  [
    "pytest|py\\.test|unittest(?: discover)?|nose2|(?:python\\S* )?(?:manage\\.py|django-admin) test|hatch test",
    "tests",
  ],
  ["mypy|(?:based)?pyright|pyre|pytype|(?:ty|pyrefly) check", "types", ["build"]],
  ["ruff|flake8|pylint|black|isort", "lint"],
  ["(?:uv|poetry|hatch) build|py_compile|compileall", "build"],
  // Go
  ["go test|gotestsum|ginkgo", "tests", COMPILES],
  ["go (?:build|install|run)", "build", COMPILES],
  ["go vet|golangci-lint|staticcheck|revive", "lint", COMPILES],
  // Rust
  ["cargo (?:\\+\\S+ )?(?:test|t|nextest run)", "tests", COMPILES],
  ["cargo (?:\\+\\S+ )?(?:build|b|check|c|run)|rustc", "build", COMPILES],
  ["cargo (?:\\+\\S+ )?clippy", "lint", COMPILES],
  // Java, and .NET
  ["(?:mvnw?|gradlew?)(?= .*(?:-DskipTests|-Dmaven\\.test\\.skip|-x test))|javac|kotlinc", "build", COMPILES],
  [
    "mvnw?(?= (?:.* )?(?:test|verify|package|install)\\b)|gradlew?(?= (?:.*[ :])?(?:\\w*[tT]est|check|build)\\b)|sbt test",
    "tests",
    CHECK_KINDS,
  ],
  ["mvnw?(?= .*compile)|gradlew?(?= .*(?:assemble|compile|[jJ]ar))", "build", COMPILES],
  ["dotnet test|vstest\\S*", "tests", COMPILES],
  ["dotnet (?:build|publish|run)|msbuild", "build", CHECK_KINDS.slice(1)],
  ["dotnet format|ktlint|checkstyle", "lint"],
  // Ruby, and PHP
  ["rspec|cucumber|rails (?:test|t)|ruby(?= .*_(?:test|spec)\\.rb)", "tests"],
  ["(?:php )?(?:phpunit|pest|paratest|behat|codecept run|artisan test)", "tests"],
  ["rubocop|standardrb|(?:php )?(?:phpcs|php-cs-fixer|pint)|php -l", "lint"],
  ["srb tc|steep check|(?:php )?(?:phpstan|psalm)", "types", ["lint"]],
  // Others
  ["(?:swift|mix|dart|flutter|bazel|zig build) test|ctest|bats|invoke-pester", "tests", COMPILES],
  [
    "(?:swift|bazel|flutter|zig|docker) build|cmake --build|mix compile|xcodebuild|ninja|gcc|g\\+\\+|clang",
    "build",
    COMPILES,
  ],
  ["shellcheck|swiftlint|hadolint|yamllint|actionlint", "lint"],
];
const PATTERNS = RUNNERS.map(([command, runs, mayRun = []]) => ({
  start: new RegExp(`^(?:${command})(?= |$)`),
  runs,
  mayRun,
}));

/** Programs that run a project's own scripts by name. */
const TASK_RUNNER =
  /^(?:npm|pnpm|yarn|bun|deno|make|gmake|just|task|mise|rake|composer|poe|pdm|invoke|turbo|nx|lerna|tox|nox|mvnw?|gradlew?)$/;
const INTERPRETER = /^(?:(?:ba|z)?sh|python[\d.]*|py|node|tsx|ruby|php|pwsh|powershell)$/;
/** They run something elsewhere, or report on such a run. */
const RUNS_ANYTHING =
  /^(?:act|pre-commit|prek|lefthook|ssh|dagger|earthly|(?:docker|podman)(?:[ -]compose)?(?: .*)? (?:run|exec|up)|kubectl exec|gh (?:run|pr (?:checks|view|status)|api .*(?:check|status|runs)\S*)|glab ci)(?= |$)/;
const NAMED_KINDS: readonly (readonly [RegExp, WorkKind])[] = [
  [/test|spec\b|e2e|\bcov|^t$/i, "tests"],
  [/build|compile|bundle/i, "build"],
  [/lint|clippy|\bvet\b/i, "lint"],
  [/type|tsc|mypy|pyright/i, "types"],
];
const NAMES_ALL =
  /\b(?:check|checks|ci|verify|validate|all|qa|pre-?commit|pre-?push|prepublish\w*|release|default)\b/i;
const CHECKS_NOTHING =
  /^(?:i|install|add|remove|rm|uninstall|update|upgrade|init|ls|list|view|info|why|outdated|audit|link|config|version|help|exec|dlx|x|dev|start|serve|clean|setup|fmt|format|trust|use|tasks|generate|migrate)(?![a-z])/;

const RUNS_NO_ARGUMENT =
  /^(?:echo|printf|cat|ls|cd|rm|mkdir|grep|rg|find|sed|awk|man|which|type|command|pkill|pgrep|killall|pip\S*|uv|poetry|gem|go|cargo|brew|apt\S*|gh|write-\w+)$/;
const ONLY_LOOKS = /^--(?:help|version|list|list-?[tT]ests|collect-only|co|no-run|dry-run|init|showConfig)$/;
const FILTER_FLAG =
  /^(?:-[ktg]|-run|--(?:filter|grep|test(?:NamePattern|PathPatterns?|-name-pattern|s)?|example|tag|only\w*|changed|lf|last-failed|lib|bin|doc|shard|workspace|package)|-Dtest)(?:=|$)/;
const FLAG_WITH_PATH =
  /^(?:-[cCoIr]|--(?:config\S*|cov\S*|ignore\S*|exclude|root\S*|dir|cwd|prefix|import|require|loader|reporter|manifest-path|output\S*|junit\S*)|-cover\w+)$/;
const WHOLE_SUITE = /^(?:\.\/)?(?:\.|\.{3}|(?:tests?|specs?|src|__tests__)\/?(?:\*.*)?)?$|\.(?:sln|csproj)$/;

// Each claim of a session asks about all its programs again.
const recognised = new WeakMap<Program, Runner | undefined>();

/** Undefined for a program that checks nothing. */
export function runnerOf(program: Program): Runner | undefined {
  if (!recognised.has(program)) recognised.set(program, recognise(program));
  return recognised.get(program);
}

function recognise(program: Program): Runner | undefined {
  const name = programOf(program);
  const args = program.words.slice(1);
  if (args.some((arg) => ONLY_LOOKS.test(arg))) return undefined;
  if (name === "git") return gitRunner(program);
  const line = [name, ...args].join(" ").replace(/^(php|python\S*) \S*\//, "$1 ");
  const known = PATTERNS.find(({ start }) => start.test(line));
  if (known) {
    const rest = line.replace(known.start, "").trim().split(" ");
    return { runs: [known.runs], mayRun: known.mayRun, isFiltered: isFiltered(name, rest) };
  }
  if (TASK_RUNNER.test(name)) return taskRunner(program, name);
  return scriptRunner(program, name, line) ?? wrappedRunner(program, name);
}

/** A program that is not known may be a wrapper, if a runner's command is among its arguments. */
function wrappedRunner({ words, dialect }: Program, name: string): Runner | undefined {
  const start = words.findIndex(
    (word, i) =>
      i > 0 &&
      (word === "git" ||
        TASK_RUNNER.test(word) ||
        PATTERNS.some((each) => each.start.test(words.slice(i).join(" ")))),
  );
  // What a known wrapper runs is in the record by itself.
  if (start === -1 || RUNS_NO_ARGUMENT.test(name) || isWrapper({ words, dialect })) return undefined;
  const inner = runnerOf({ words: words.slice(start), dialect });
  return inner && { runs: [], mayRun: [...inner.runs, ...inner.mayRun], isFiltered: false };
}

function scriptRunner(program: Program, name: string, line: string): Runner | undefined {
  const args = program.words.slice(1);
  const script = INTERPRETER.test(name) ? args.find((arg) => !arg.startsWith("-")) : program.words[0];
  const isScript =
    script !== undefined &&
    /^\S*(?:^\.{0,2}\/\S+|\w\/\S+|\.(?:sh|bash|ps1|py|[cm]?[jt]s|rb))$/.test(script) &&
    !/^\/(?:usr|bin|opt)\//.test(script);
  const isTelling = (text: string): boolean =>
    NAMES_ALL.test(text) || NAMED_KINDS.some(([words]) => words.test(text));
  const mayCheck =
    RUNS_ANYTHING.test(line) || (isScript && (isTelling(script) || !/\.(?:py|[cm]?[jt]s|rb)$/.test(script)));
  const mayPublish =
    (isScript || /^(?:gh|glab|jj|gt|hg|cz)$/.test(name)) &&
    /\b(?:commit|push|release|ship|submit|(?:pr|mr) (?:create|merge))\b/.test(line);
  const mayRun: WorkKind[] = [
    ...(mayCheck ? CHECK_KINDS : []),
    ...(mayPublish ? (["commit", "push"] as const) : []),
  ];
  return mayRun.length > 0 ? { runs: [], mayRun, isFiltered: false } : undefined;
}

function gitRunner(program: Program): Runner | undefined {
  const { subcommand = "", flags = [] } = gitCommandOf(program) ?? {};
  if (flags.includes("--dry-run")) return undefined;
  if (subcommand === "commit" || subcommand === "push")
    return { runs: [subcommand], mayRun: [], isFiltered: false };
  return /^(?:merge|cherry-pick|revert|rebase|am)$/.test(subcommand)
    ? { runs: [], mayRun: ["commit"], isFiltered: false }
    : undefined;
}

/** A script is known by its name alone. */
function taskRunner(program: Program, name: string): Runner | undefined {
  const [start = program.words.length] = subcommandStarts(program);
  const rest = program.words
    .slice(start)
    .filter((word, i) => i > 0 || !/^(?:run|run-script|task)$/.test(word));
  const takesSeveral = /^(?:g?make|just|task|rake|turbo|tox|nox|mvnw?|gradlew?)$/.test(name);
  const tasks = takesSeveral
    ? rest.filter((word) => !/^-|=/.test(word))
    : rest.slice(0, /^(?:workspace|nx)/.test(rest[0] ?? name) ? 3 : 1);
  const [first] = tasks;
  if (
    first === undefined
      ? !takesSeveral
      : tasks.every((task) => CHECKS_NOTHING.test(task)) || (name === "npm" && program.words[start] === "ci")
  )
    return undefined;
  const runs = NAMED_KINDS.flatMap(([words, kind]) => (tasks.some((task) => words.test(task)) ? kind : []));
  const isOpen = runs.length === 0 || tasks.some((task) => NAMES_ALL.test(task));
  const compiles =
    runs.some((kind) => COMPILES.includes(kind)) ||
    (!/^(?:npm|pnpm|yarn|bun|composer)$/.test(name) && runs.includes("tests"));
  const args = program.words.slice(1).filter((word) => !tasks.includes(word) && !/^(?:run|--)$/.test(word));
  return {
    runs,
    mayRun: [
      ...(isOpen ? CHECK_KINDS : compiles ? COMPILES : []),
      ...(tasks.some((task) => /commit|push|release|version|ship/.test(task))
        ? (["commit", "push"] as const)
        : []),
    ],
    isFiltered: !takesSeveral && isFiltered(name, args),
  };
}

function isFiltered(program: string, args: readonly string[]): boolean {
  const filtersByName = /^(?:vitest|jest|cargo|unittest|npm|pnpm|yarn|bun)$/.test(program);
  return args.some((arg, i) => {
    const previous = args[i - 1] ?? "";
    if (FILTER_FLAG.test(arg))
      return !/^(?:cargo --workspace|(?:node|tsx) --test)$/.test(`${program} ${arg}`);
    if (/^(?:pytest -m|cargo -p|rspec -e|npm -w|pnpm -F)$/.test(`${program} ${arg}`)) return true;
    if (arg.startsWith("-") || WHOLE_SUITE.test(arg) || FLAG_WITH_PATH.test(previous)) return false;
    return /\/|::|\w\.[a-z]{2,3}(?::\d+)?$/.test(arg) || (filtersByName && !/^-./.test(previous));
  });
}
