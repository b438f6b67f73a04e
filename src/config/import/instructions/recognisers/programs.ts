import { withoutTicks } from "../grammar/phrases";

const setOf = (names: string): ReadonlySet<string> => new Set(names.split(/\s+/));

/** Programs whose name is no English word, so that it needs no backticks. */
const UNMISTAKABLE = setOf(`
  npm npx pnpm pnpx yarn bun bunx deno pip pip3 pipx pipenv poetry conda uv uvx virtualenv git gh glab sudo rm rmdir mv cp chmod chown
  grep egrep rg fd sed awk curl wget ssh scp rsync kubectl helm terraform tofu pulumi docker docker-compose podman apt apt-get brew
  pytest tox mypy ruff flake8 isort tsc tsx ts-node eslint prettier biome vitest jest cargo rustc gradle mvn dotnet psql mysql pkill killall nvm gofmt golangci-lint shellcheck`);
/** Programs that are known as such when they are written as code. */
const OTHERS = setOf(`
  python python3 node ruby php go make just task mise rake rails bundle composer mix swift flutter dart nix bash sh zsh cat ls cd find head tail echo
  kill sleep dd top df xxd vim nano less tee touch black prisma supabase vercel wrangler firebase fly heroku aws gcloud az cdk systemctl xcodebuild
  alembic drizzle-kit next vite turbo nx bazel cmake jj pre-commit rspec rubocop pyright trash`);

/** Names in one row do the same work, so one can be ruled out in favour of another. */
export const PACKAGE_MANAGERS = [
  ["npm", "pnpm", "yarn", "bun"],
  ["pip", "uv", "poetry", "pipenv"],
] as const;

export function isProgram(name: string): boolean {
  return UNMISTAKABLE.has(name) || OTHERS.has(name) || /^\.\/[\w./-]*\w$/.test(name);
}

const SUBCOMMANDS =
  /^(?:install|add|ci|publish|push|pull|commit|rebase|merge|reset|stash|checkout|restore|clean|apply|destroy|build|test|dev|start|run|update|upgrade|compose|lint|check|fmt|clippy|sync|exec|delete|typecheck)$/;

/**
 * The shell command that a phrase names, and nothing else: one piece of code, or a known program with its subcommand and flags.
 * With `isRun`, the sentence says that it is run, so the program need not be known.
 */
export function commandOf(phrase: string, isRun = false): string | undefined {
  const text = phrase.replace(
    /^(?:(?:an?|the|any|bare|plain|raw|direct|system|global) )+| (?:(?:bash |shell )?commands?|cli|directly|script)$/gi,
    "",
  );
  const isCode = /^`[^`]+`$|^"[^"]+"$/.test(text);
  const line = (isCode ? text.slice(1, -1) : withoutTicks(text))
    .replace(/^\$ |(?: (?:\.{3}|…|<[^>]+>))+$/g, "")
    .trim();
  const [written = "", ...args] = line.split(/\s+/);
  const program = isCode ? written : written.toLowerCase();
  if (!/^[\w./:@=*~+ -]+$/.test(line)) return undefined;
  if (!isCode) {
    const isKnown =
      UNMISTAKABLE.has(program) ||
      (OTHERS.has(program) &&
        (isRun || args.length > 0) &&
        /^(?:make|just|go|python3?|cat|find)$/.test(program));
    const arePlain = args.every((arg) => SUBCOMMANDS.test(arg) || /^(?:--?[a-zA-Z][\w-]*|\.)$/.test(arg));
    return isKnown && arePlain ? [program, ...args].join(" ") : undefined;
  }
  const looksLikeOne =
    /^(?:[a-z][a-z\d_-]*|[\w./-]+\.sh|(?:bin|scripts?)\/[\w./-]+)$/.test(program) &&
    (isRun || args.some((arg) => /^--?[a-z]/i.test(arg) || program.includes("/")));
  return isProgram(program) || looksLikeOne ? line : undefined;
}

const SAME: readonly (readonly string[])[] = [
  ["npm install", "npm i", "npm add"],
  ["pnpm install", "pnpm i"],
  ["npm test", "npm t", "npm run test"],
  ["npm start", "npm run start"],
  ["git add -A", "git add --all"],
];
const BUILT_IN =
  /^(?:add|install|i|remove|update|upgrade|publish|link|exec|dlx|x|create|init|audit|test|-.*)$/;

/** The ways to write a command, as values for `runs`. */
export function spellingsOf(command: string): string[] {
  const literal = command.replaceAll("*", "\\*").replace(/^pip3\b/, "pip");
  const same = SAME.find(([first]) => `${literal} `.startsWith(`${first ?? ""} `));
  if (same) return same.map((each) => each + literal.slice(same[0]?.length));
  const [, manager, script] = /^(pnpm|yarn|bun) (?:run )?(\S+)$/.exec(literal) ?? [];
  if (manager && script && script !== "run" && !BUILT_IN.test(script))
    return [`${manager} ${script}`, `${manager} run ${script}`];
  return literal.startsWith("./")
    ? [literal, literal.slice(2)].filter((each, i) => i === 0 || each.includes("/"))
    : [literal];
}
