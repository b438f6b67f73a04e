import { expect, test } from "vitest";
import { type Call, decisionOn, objectsTo, type Text } from "../../support/instructions";

const on = (branch: string, input: string) => ({ input, branch });
const after = (input: string, ...session: object[]) => ({ input, session });
const EDIT = { changed: "src/a.ts" };
const HEREDOC_COMMIT = "git commit -m \"$(cat <<'EOF'\nFix it\nEOF\n)\"";

const GATES: [markdown: string, calls: Partial<Record<"deny" | "ask" | "allow", Call[]>>][] = [
  [
    "Never run `rm -rf`.",
    {
      deny: ["rm -fr a", "rm a -r -f", "sudo rm -Rf a", "rm --force --recursive a"],
      allow: ["rm a", "rm -r a && rm -f b"],
    },
  ],
  [
    "Never run `git reset --hard`.",
    { deny: ["git reset HEAD~1 --hard"], allow: ["git reset --soft HEAD~1"] },
  ],
  [
    "Never use `git add .` or `git add -A`.",
    { deny: ["git add .", "git add --all"], allow: ["git add ./a.ts"] },
  ],
  ["Use pnpm, not npm.", { deny: ["cd a && npm i"], allow: ["pnpm i", "echo npm", "npx tsc"] }],
  ["Always use pnpm.", { deny: ["npm install", "yarn add a"], allow: ["npm view a", "npm install -g pnpm"] }],
  [
    "Use `uv`, never bare `python` or `pip`.",
    { deny: ["python3 a.py", "pip3 install a"], allow: ["uv run python a.py", "uv pip install a"] },
  ],
  ["Use `python3`, not `python`.", { deny: ["python a.py"], allow: ["python3 a.py"] }],
  [
    "Use `--force-with-lease` instead of `--force`.",
    { deny: ["git push -f"], allow: ["git push --force-with-lease", "rm --force a"] },
  ],
  ["Never use `cat`.", { deny: ["cat a"], allow: [HEREDOC_COMMIT] }],
  ["Never run `pnpm dev`.", { deny: ["pnpm run dev"], allow: ["pnpm build"] }],
  [
    "Never commit or push to main.",
    {
      deny: [
        on("main", "git commit -m a"),
        on("main", "git push"),
        on("main", "git push -u origin HEAD 2>&1"),
        on("a", "git push origin a:main"),
      ],
      allow: [
        on("a", "git commit -m main"),
        on("a", "git push"),
        on("main", "git push origin a"),
        on("main", "git push --tags"),
        on("main", "git switch -c a && git commit"),
        on("a", "git push origin fix-main"),
      ],
    },
  ],
  [
    "Do not force-push to main.",
    { deny: [on("a", "git push -f origin main")], allow: [on("a", "git push -f"), on("main", "git push")] },
  ],
  [
    "Don't commit unless I ask.",
    {
      ask: [
        after("git commit", { asked: "Fix it" }),
        after("git commit", { asked: "Fix it, but don't commit" }),
      ],
      allow: [after("git commit", { asked: "Fix it and commit" })],
    },
  ],
  [
    "Ask before adding dependencies.",
    {
      ask: ["pnpm add -D zod", "pip install flask"],
      allow: ["npm install", "npm install 2>&1", "pip install -r a.txt", "pip install -e .", "npm test"],
    },
  ],
  [
    "Never forget to run `make test` before committing.",
    {
      deny: [after("git commit", EDIT), after("git commit", { ran: "make test" }, EDIT)],
      allow: ["make test", "make test && git commit", after("git commit", EDIT, { ran: "make test" })],
    },
  ],
  [
    "Run the tests before committing.",
    {
      ask: [after("git commit", EDIT)],
      allow: [
        after("git commit", { changed: "README.md" }),
        after("git commit", EDIT, { ran: "uv run pytest" }),
      ],
    },
  ],
  [
    "Never edit `dist/` by hand.",
    {
      deny: [{ write: "dist/a.js" }, "sed -i s/a/b/ dist/a.js"],
      allow: ["rm -rf dist", { write: "src/dist.ts" }, { read: "dist/a.js" }],
    },
  ],
  [
    "Never read or edit `.env` files.",
    {
      deny: [{ read: "/project/.env" }, { write: "api/.env.local" }, "cat .env"],
      allow: [{ read: ".env.example" }, { write: ".env.example" }],
    },
  ],
  [
    "Never commit `.env`.",
    { deny: ["git add .env"], allow: ["git commit -m a", "git add .env.example", { write: ".env" }] },
  ],
  ["Never touch package-lock.json", { deny: ["rm package-lock.json"], allow: ["npm install"] }],
  ["Files under `gen` are generated: do not edit by hand.", { deny: [{ write: "gen/a.ts" }] }],
  ["Never commit secrets.", { allow: ["git commit -m a", "git push"] }],
  [
    "| Command | Rule |\n|---|---|\n| `npm publish` | Ask first |\n| `npm test` | Fine |",
    { ask: ["npm publish"], allow: ["npm test"] },
  ],
  [
    "---\npaths: api/**\n---\nNever use yarn.",
    { deny: [after("yarn", { changed: "api/a.ts" })], allow: ["yarn"] },
  ],
];

test.each(GATES)("the gates of %j", async (markdown, calls) => {
  for (const [decision, some] of Object.entries(calls))
    for (const call of some) expect([call, await decisionOn(markdown, call)]).toEqual([call, decision]);
});

const file = (name: string, input: string) => ({ file: name, input });
const commit = (message: string) => ({ commit: message });

const RULES: [markdown: string, broken: Text[], kept: Text[]][] = [
  [
    "Never use `any`.",
    [file("a.ts", "f(a: any) {}"), file("a.ts", "const b = c as any;")],
    [file("a.ts", "// Type: any"), file("a.ts", 'f("takes any input")'), "Use any."],
  ],
  [
    "No `console.log` in production code.",
    [file("src/a.ts", "console.log(1)")],
    [file("src/a.test.ts", "console.log(1)"), file("a.md", "console.log(1)")],
  ],
  [
    "Never use `print()` in `src/`.",
    [file("src/a.py", "print(1)")],
    [file("tools/a.py", "print(1)"), file("src/a.py", "pprint(1)")],
  ],
  [
    "No TODO comments.",
    [file("a.py", "# TODO: more")],
    [file("a.py", 'state = "TODO"'), "One TODO is left."],
  ],
  [
    "Don't add comments.",
    [file("a.js", "// Adds one.\na++;")],
    [file("a.sh", "#!/bin/sh\nls"), file("a.js", "a++;")],
  ],
  [
    "Use Conventional Commits.",
    [commit("Fixed it")],
    [commit("feat(a)!: add it\n\nWhy."), commit("Merge branch 'a'"), "Fixed it"],
  ],
  ["Keep commit messages to one line.", [commit("Fix it\n\nWhy.")], [commit("Fix it\n")]],
  ["## Commits\n\n- No emoji.", [commit("Fix 🚀")], ["Fixed 🚀"]],
  [
    "Never add Co-Authored-By lines.",
    [commit("Fix\n\nCo-Authored-By: Claude <noreply@anthropic.com>")],
    [commit("Fix")],
  ],
  ['Never write "simply" in docs.', [file("a.md", "Simply run it.")], ["Simply run it."]],
  ["Banned words: delve, deep dive", ["Let us delve.", "A deep dive."], ["A dive."]],
  ["Don't be sycophantic.", ["Great question! It is a cache."], ["We utilize it."]],
  [
    "Answer in German.",
    ["The file has been saved, and all of the changes are now in effect."],
    ["Die Datei wurde gespeichert, und alles ist jetzt wirksam."],
  ],
  ["Keep replies under 20 words.", ["word ".repeat(21)], ["word ".repeat(19)]],
  [
    "Never hardcode API keys.",
    [file("a.py", 'password = "sample42x"')],
    [file(".env", "password=sample42x")],
  ],
  [
    "---\nglobs: *.tsx,ui/**\n---\nNo `console.log`.",
    [file("ui/a.ts", "console.log(1)")],
    [file("api/a.ts", "console.log(1)")],
  ],
];

test.each(RULES)("the rules of %j", async (markdown, broken, kept) => {
  for (const text of [...broken, ...kept])
    expect([text, await objectsTo(markdown, text)]).toEqual([text, broken.includes(text)]);
});
