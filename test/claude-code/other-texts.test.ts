// Text that reaches the user, the model or the disk by another way than a plain reply.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ClaudeCode, expectOnly, MOD_ROUTES, ROUTES } from "../support/claude-code";
import { KEY } from "../support/fake-secrets";
import { HOUSE, rules } from "../support/rules";

const picker = (question: string) => ({
  tool: "AskUserQuestion",
  input: {
    questions: [
      {
        question,
        header: "Store",
        multiSelect: false,
        options: [
          { label: "Redis", description: "Fast" },
          { label: "Postgres", description: "Durable" },
        ],
      },
    ],
  },
});

test.each(MOD_ROUTES)("through the %s, the question picker's text is fixed and masked", async (route) => {
  const claude = await ClaudeCode.connected(
    { ...rules(HOUSE), use: ["secrets"] },
    [picker(`Which do we utilize with ${KEY}?`), "Done."],
    route,
  );
  const terminal = await claude.terminal();
  await terminal.submit("go");
  const screen = await terminal.shows(/Durable/);
  await terminal.answers("Enter", /Done\./);
  await terminal.close();
  expectOnly(
    { screen, transcript: claude.transcript() },
    "Which do we use with [REDACTED]?",
    "utilize",
    KEY.slice(13, 40),
  );
});

test("through the bridge, the question picker is denied with the corrections", async () => {
  const claude = await ClaudeCode.connected(
    rules(HOUSE),
    [picker("Which do we utilize?"), picker("Which do we use?")],
    "bridge",
  );
  const terminal = await claude.terminal();
  await terminal.submit("go");
  await terminal.shows(/Which do we use\?/);
  expect(claude.model.steps()[1]?.latest).toContain('Write "use" for "utilize".');
});

test("a message sent with SendUserMessage is fixed", async () => {
  const send = { tool: "SendUserMessage", input: { message: "We utilize it.", status: "normal" } };
  const claude = await ClaudeCode.connected(rules(HOUSE), [send, "Done."]);
  await claude.print("go", "--brief");
  expectOnly({ transcript: claude.transcript(), context: claude.context() }, "We use it.", "utilize");
});

describe.each(ROUTES)("through the %s", (route) => {
  test("a Markdown cell of a notebook is checked, and a key in colour is masked", async () => {
    const cell = {
      notebook_path: "a.ipynb",
      cell_type: "markdown",
      edit_mode: "insert",
      new_source: "We utilize it.",
    };
    const grep = { tool: "Bash", input: { command: `grep --color=always ${KEY.slice(0, 6)} .env` } };
    const script = [
      { tool: "Read", input: { file_path: "a.ipynb" } },
      { tool: "NotebookEdit", input: cell },
      grep,
      "Done.",
    ];
    const claude = await ClaudeCode.connected(
      { ...rules({ ...HOUSE, on: ["file"] }), use: ["secrets"] },
      script,
      route,
    );
    claude.box.write("a.ipynb", { cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 });
    claude.box.write(".env", `${KEY}\n`);
    await claude.print("go", "--allowedTools", "NotebookEdit", "Bash");
    expect(claude.model.steps()[2]?.latest).toContain('Write "use" for "utilize".');
    expect(claude.box.read("a.ipynb")).not.toContain("utilize");
    expectOnly({ output: claude.model.steps()[3]?.latest ?? "" }, "[REDACTED]", KEY.slice(13, 40));
  });

  test("a mask is not written over a key after a cd, and the project is not removed by its absolute path", async () => {
    const lines = ["cd app && echo KEY=[REDACTED] > .env", "rm -rf PROJECT"];
    const claude = await ClaudeCode.connected(
      { use: ["secrets", "safe-shell"] },
      ({ tools }) => {
        const line = tools?.length ? lines.shift() : undefined;
        return line
          ? { tool: "Bash", input: { command: line.replace("PROJECT", claude.box.project) } }
          : "Done.";
      },
      route,
    );
    claude.box.write("app/.env", `KEY=${KEY}\n`);
    await claude.print("go", "--allowedTools", "Bash");
    expect(claude.model.steps()[1]?.latest).toContain("holds a real value");
    expect(claude.model.steps()[2]?.latest).toMatch(/This would remove/);
    expect([existsSync(join(claude.box.project, "note.txt")), claude.box.read("app/.env")]).toEqual([
      true,
      `KEY=${KEY}\n`,
    ]);
  });
});

test("a fix keeps the server tools, the citations and the text that follow it", async () => {
  const cites = { cites: "https://docs.example/a" };
  const reply = [
    "We utilize a search.",
    { searches: "cache" },
    { found: "https://docs.example/a" },
    { text: ["Before. ", cites, cites, cites, "After."] },
  ];
  const claude = await ClaudeCode.connected(rules(HOUSE), [reply, "Next."]);
  await claude.print("go");
  await claude.print("more", "--continue");
  const kept = claude.model.steps()[1]?.messages.find(({ role }) => role === "assistant")?.content;
  expect(kept).toMatchObject([
    { type: "text", text: "We use a search." },
    { type: "server_tool_use", input: { query: "cache" } },
    { type: "web_search_tool_result" },
    { type: "text", text: "Before. After.", citations: Array(3).fill({ url: cites.cites }) },
  ]);
});
