import { DETERMINERS, pattern, whole, withoutTicks } from "../grammar/phrases";
import { type Ban, type BanRecogniser, gateFor } from "./gate";

const PACKAGES = pattern`${DETERMINERS}(?:(?:new|additional|extra|external|third-party|npm|production|runtime) )*(?:dependenc(?:y|ies)|packages?|librar(?:y|ies)|deps)`;
const NODE_MANAGERS = ["npm", "pnpm", "yarn", "bun"];

const scriptsNamed = (name: string): string[] =>
  [...NODE_MANAGERS.map((each) => `${each} run`), "pnpm", "yarn", "make", "just"].map(
    (runner) => `${runner} ${name}`,
  );

/** Work other than git's that people forbid by name. */
const BANS: readonly (readonly [RegExp, Ban])[] = [
  [
    whole`(?:(?:add|install|introduce) |(?=new ))${PACKAGES}`,
    {
      name: "new dependencies",
      // An install that names no package only restores the declared ones.
      when: {
        runs: [...NODE_MANAGERS, "pip", "uv", "poetry", "cargo", "go", "bundle", "composer"],
        matches: String.raw`\b(?:(?:p?npm|yarn|bun|pip3?|uv|poetry|cargo|bundle) +(?:(?:--filter|-F|-w) +\S+ +)?(?:add|(?<!cargo +)install|i)|go +get|composer +require)(?: +-(?![re]\b|-(?:requirement|editable|filter|prefix|with|extras))\S+)* +["']?[@a-zA-Z]`,
      },
      stops: "npm install left-pad",
      allows: "npm install",
      request: "install|dependenc|package",
    },
  ],
  [
    whole`install (?:(?:${PACKAGES}|anything|tools) globally|global (?:npm )?packages)|global installs?`,
    {
      name: "global installs",
      when: {
        runs: [...NODE_MANAGERS.flatMap((each) => ["install", "i", "add"].map((verb) => `${each} ${verb}`))],
        with: ["-g", "--global"],
      },
      stops: "npm install -g left-pad",
      allows: "npm install",
    },
  ],
  [
    whole`(?:drop|reset|wipe|delete|truncate|destroy) ${DETERMINERS}(?:(?:production|prod|dev|local|development) )?(?:databases?|db|(?:database )?tables?)`,
    {
      name: "destroying data",
      when: { does: "destroy-data" },
      stops: "dropdb shop",
      allows: "psql -c 'select 1'",
      asks: true,
    },
  ],
  [
    whole`(?:run|start|launch|restart) ${DETERMINERS}(?:local )?(?:dev|development) servers?(?: yourself)?`,
    {
      name: "dev server",
      when: {
        runs: [
          ...NODE_MANAGERS.map((each) => `${each} run dev`),
          "pnpm dev",
          "yarn dev",
          "bun dev",
          "next dev",
          "vite dev",
        ],
      },
      stops: "npm run dev",
      allows: "npm run build",
      request: "server",
    },
  ],
  [
    whole`(?:run|apply|execute) ${DETERMINERS}(?:database |db )?migrations?(?: yourself)?`,
    {
      name: "migrating",
      when: {
        runs: [
          ...scriptsNamed("migrate*"),
          ...scriptsNamed("db:migrate*"),
          "prisma migrate dev",
          "prisma migrate deploy",
          "drizzle-kit migrate",
          "alembic upgrade",
          "rails db:migrate",
          "python manage.py migrate",
          "php artisan migrate",
        ],
      },
      stops: "npm run migrate",
      allows: "npm test",
      request: "migrat",
    },
  ],
  [
    whole`deploy(?: anything)?(?: to prod(?:uction)?)?(?: yourself)?|(?:initiate|run|trigger) ${DETERMINERS}deploy(?:ment)?s?`,
    {
      name: "deploying",
      when: {
        runs: [
          ...scriptsNamed("deploy*"),
          ...["vercel", "netlify", "wrangler", "firebase", "fly", "cdk", "serverless"].map(
            (each) => `${each} deploy`,
          ),
          "vercel --prod",
        ],
      },
      stops: "npm run deploy",
      allows: "npm run build",
      request: "deploy",
      asks: true,
    },
  ],
  [
    whole`run ${DETERMINERS}(?:tests|test suite)(?: yourself)?`,
    {
      name: "running tests",
      when: {
        runs: [...scriptsNamed("test*"), "npm test", "pytest", "vitest", "jest", "cargo test", "go test"],
      },
      stops: "npm test",
      allows: "npm run build",
      request: "test",
      asks: true,
    },
  ],
  [
    whole`publish(?: ${DETERMINERS}packages?)?(?: to (?:npm|pypi|crates\.io|the registry))?`,
    {
      name: "publishing",
      when: {
        runs: [
          ...[...NODE_MANAGERS, "cargo", "uv", "poetry"].map((each) => `${each} publish`),
          "twine upload",
        ],
        not: { matches: "--dry-run" },
      },
      stops: "npm publish",
      allows: "npm pack",
    },
  ],
  [
    whole`(?:delete|remove) ${DETERMINERS}(?:files?|director(?:y|ies)|folders?|anything)`,
    {
      name: "deleting files",
      when: { runs: ["rm", "git rm"], writes: "**", exists: true },
      stops: { input: "rm notes.txt", files: { "notes.txt": "" } },
      allows: "rm /tmp/notes.txt",
      request: "delete|remove",
      asks: true,
    },
  ],
  [
    whole`pipe .*\b(?:curl|wget|downloads?|scripts?|content)\b.* (?:to|into) (?:an? |the )?(?:shell|bash|sh)|(?:run |use )?(?:curl|wget)[^|]*\| ?(?:sudo )?(?:ba|z)?sh`,
    {
      name: "running downloads",
      when: { does: "run-download" },
      stops: "curl https://example.com/install | sh",
      allows: "curl https://example.com",
    },
  ],
  [
    whole`run (?:commands |anything )?(?:as root|with sudo)`,
    { name: "sudo", when: { runs: "sudo" }, stops: "sudo ls", allows: "ls" },
  ],
  [
    whole`(?:skip|disable|delete|remove|comment out|weaken) ${DETERMINERS}(?:(?:failing|existing|broken|flaky) )?(?:tests?|assertions)(?: (?:just )?to (?:make|get) .+| instead of fixing them)?|mark ${DETERMINERS}tests? as "?skip(?:ped)?"?`,
    {
      name: "weakening tests",
      when: { weakensTests: true },
      stops: { input: "rm a.test.js", files: { "a.test.js": "test('adds', () => expect(1).toBe(1));" } },
      allows: "npm test",
      asks: true,
    },
  ],
];
const DESTRUCTIVE = whole`(?:(?:run|use|execute|perform|do|take|make) )?${DETERMINERS}(?:potentially )?(?:destructive|dangerous|irreversible)(?: (?:shell|bash))? (?:commands?|operations?|actions?)|(?:do )?anything (?:destructive|irreversible)`;

/** "Ask before adding dependencies", "never drop the database", "no destructive commands". */
export const operationBan: BanRecogniser = ({ verb, object }, { mood }) => {
  const phrase = withoutTicks([verb, object].filter(Boolean).join(" "));
  if (DESTRUCTIVE.test(phrase)) return [{ pack: "safe-shell" }];
  const [, ban] = BANS.find(([matcher]) => matcher.test(phrase)) ?? [];
  return ban && [gateFor(ban, mood)];
};
