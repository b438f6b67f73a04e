import { subcommandStarts } from "./arguments";
import { type Invocation, type Program, programOf } from "./invocation";

/** A program that runs another. */
interface Wrapper {
  /** Its options that take a value. */
  readonly valued?: RegExp;
  /** How many words come before the command. */
  readonly operands?: number;
}

/** Those that change how a command runs. */
const WRAPPERS: Readonly<Record<string, Wrapper>> = {
  sudo: { valued: /^(?:-[A-Za-z]*[ugCDhpRrTtU]|--(?:user|group|chdir|host|prompt))$/ },
  doas: { valued: /^-[uC]$/ },
  env: { valued: /^(?:-[uC]|--unset|--chdir)$/ },
  nice: { valued: /^(?:-n|--adjustment)$/ },
  ionice: { valued: /^-[cn]$/ },
  timeout: { valued: /^(?:-[sk]|--signal|--kill-after)$/, operands: 1 },
  xargs: { valued: /^-[aIdELnPs]$/ },
  watch: { valued: /^-n$/ },
  stdbuf: { valued: /^-[ioe]$/ },
  exec: { valued: /^-a$/ },
  time: { valued: /^-[fo]$/ },
  command: {},
  builtin: {},
  nohup: {},
  setsid: {},
  busybox: {},
  rtk: {},
  "rtk proxy": {},
  call: {},
  caffeinate: { valued: /^-[tw]$/ },
  flock: { valued: /^-[wE]$/, operands: 1 },
  wsl: { valued: /^(?:-[du]|--distribution|--user|--cd)$/ },
  "cross-env": {},
  dotenv: { valued: /^-[ecv]$/ },
  "direnv exec": { operands: 1 },
};

const NODE_LAUNCHER: Wrapper = { valued: /^(?:-[pwCF]|--(?:package|workspace|prefix|dir|filter|cwd))$/ };
const PYTHON_LAUNCHER: Wrapper = {
  valued:
    /^(?:-[npwe]|--(?:with(?:-\w+)?|from|spec|python|project|directory|package|extra|group|env-file|index|name|prefix))$/,
};

/** Those that find a program in a package or an environment. */
const LAUNCHERS: Readonly<Record<string, Wrapper>> = Object.fromEntries([
  ...[
    "npx",
    "pnpx",
    "bunx",
    "npm exec",
    "npm x",
    "pnpm exec",
    "pnpm dlx",
    "yarn exec",
    "yarn dlx",
    "bun x",
    "corepack",
  ].map((name) => [name, NODE_LAUNCHER] as const),
  ...[
    "uvx",
    "uv run",
    "uv tool run",
    "pipx run",
    "poetry run",
    "pipenv run",
    "pdm run",
    "hatch run",
    "rye run",
    "pixi run",
    "conda run",
    "mamba run",
    "micromamba run",
  ].map((name) => [name, PYTHON_LAUNCHER] as const),
  ...["bundle exec", "composer exec", "dotnet tool run", "go tool"].map((name) => [name, {}] as const),
]);

/** pnpm, Yarn and Bun run any other word as a package's program. These are their own commands. */
const PACKAGE_MANAGER_COMMAND =
  /^(?:-.*|add|install|i|rm|remove|run|test|link|unlink|find|env|set|patch|init|create|node|ls|list|info|help)$/;

/** What a wrapper such as `sudo`, a launcher such as `npx`, or `find -exec` runs. */
export function wrappedIn(outer: Invocation): Invocation | undefined {
  const program = programOf(outer);
  const args = outer.words.slice(1);
  const inner = (words: readonly string[], more: Partial<Invocation> = {}): Invocation | undefined =>
    words.length > 0 ? { ...outer, words, overwrites: [], appends: [], ...more } : undefined;
  const after = (test: RegExp): string[] =>
    args.some((arg) => test.test(arg)) ? args.slice(args.findIndex((arg) => test.test(arg)) + 1) : [];

  if (program === "find") return inner(after(/^-(?:exec|ok)(?:dir)?$/));
  if (program === "mise") return inner(after(/^--$/), { launcher: program });
  // `command -v git` only looks the name up.
  if (program === "command" && /^-[vV]/.test(args[0] ?? "")) return undefined;
  if (program === "start-process")
    return inner(
      args
        .filter((arg) => !/^-(?:FilePath|ArgumentList|Wait|NoNewWindow|PassThru)$/i.test(arg))
        .flatMap((arg) => arg.split(" ")),
    );
  if (/^(?:py|python[\d.]*)$/.test(program)) {
    const isModule = args.find((arg) => arg === "-m" || !arg.startsWith("-")) === "-m";
    return isModule ? inner(after(/^-m$/), { launcher: outer.launcher ?? program }) : undefined;
  }

  const [start = outer.words.length] = subcommandStarts(outer);
  for (const length of [2, 1, 0]) {
    const name = [program, ...outer.words.slice(start, start + length)].join(" ");
    const isLauncher = Object.hasOwn(LAUNCHERS, name);
    const wrapper = isLauncher ? LAUNCHERS[name] : Object.hasOwn(WRAPPERS, name) && WRAPPERS[name];
    if (!wrapper) continue;
    const { options, command } = splitAtCommand(
      name === program ? args : outer.words.slice(start + length),
      wrapper,
    );
    const [packageName, ...rest] = command;
    if (!isLauncher) return inner(command, surroundingsIn(options, outer));
    return inner(packageName ? [withoutVersion(packageName), ...rest] : [], { launcher: program });
  }
  const runsPackage =
    /^(?:pnpm|yarn|bun)$/.test(program) && !PACKAGE_MANAGER_COMMAND.test(outer.words[start] ?? "");
  return runsPackage ? inner(outer.words.slice(start), { launcher: program }) : undefined;
}

export function isWrapper(program: Program): boolean {
  const alone = { overwrites: [], appends: [], fedBy: [], directoryChanges: [], requires: [], variables: {} };
  return wrappedIn({ ...program, ...alone, position: "", setsExitCode: false }) !== undefined;
}

function splitAtCommand(
  args: readonly string[],
  { valued, operands = 0 }: Wrapper,
): { options: string[]; command: string[] } {
  let next = 0;
  while (/^-|^\w+=/.test(args[next] ?? "")) next += valued?.test(args[next] ?? "") ? 2 : 1;
  return { options: args.slice(0, next), command: args.slice(next + operands) };
}

/** The variables and the folder that a wrapper such as `env` gives its command. */
function surroundingsIn(
  options: readonly string[],
  outer: Invocation,
): Pick<Invocation, "variables" | "directoryChanges"> {
  const assigned = options.flatMap((option) =>
    /^\w+=/.test(option) ? [option.split(/=(.*)/s, 2) as [string, string]] : [],
  );
  const folders =
    programOf(outer) === "env" ? options.filter((_, i) => /^(?:-C|--chdir)$/.test(options[i - 1] ?? "")) : [];
  return {
    variables: { ...outer.variables, ...Object.fromEntries(assigned) },
    directoryChanges: [...outer.directoryChanges, ...folders],
  };
}

function withoutVersion(name: string): string {
  return name.replace(/(?<=.)(?:@|==)[^/]*$/, "");
}
