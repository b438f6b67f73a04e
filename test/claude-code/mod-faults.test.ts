import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ClaudeCode, expectOnly, isRedraft, isRunning, READ_NOTE, STREAM_JSON } from "../support/claude-code";
import { KEY } from "../support/fake-secrets";
import { CODENAME, FLATTERY, HOUSE, KEYS, NO_FLATTERY, rules } from "../support/rules";
import type { Scratch } from "../support/scratch";
import { sleep, until } from "../support/wait";

const never = () => new Promise<never>(() => {});

async function killHost(box: Scratch) {
  const { pid } = await until(() => box.hosts()[0]);
  process.kill(pid, "SIGKILL");
  await until(() => !isRunning(pid));
}

async function destroyCopydesk(box: Scratch) {
  await killHost(box);
  rmSync(join(box.config, "copydesk"), { recursive: true });
}

test("Esc during held text shows none of it", async () => {
  const claude = await ClaudeCode.connected(rules(CODENAME), [{ text: ["UNJUDGED ", never] }]);
  const terminal = await claude.terminal();
  await terminal.submit("go");
  await terminal.shows(/checking the reply/);
  await terminal.press("Escape");
  const screen = await until(async () => {
    const now = await terminal.screen();
    return !now.includes("checking the reply") && now;
  });
  await terminal.close();
  expect(screen + claude.transcript()).not.toContain("UNJUDGED");
});

test("Esc during a redraft shows none of the draft", async () => {
  const claude = await ClaudeCode.connected(rules(NO_FLATTERY), (request) =>
    isRedraft(request) ? never() : request.tools?.length ? FLATTERY : "ok",
  );
  const terminal = await claude.terminal();
  await terminal.submit("go");
  await until(() => claude.model.requests.some(isRedraft));
  await terminal.press("Escape");
  await until(async () => !(await terminal.screen()).includes("asking for a new draft"));
  const screen = await terminal.screen();
  await terminal.close();
  expect(screen + claude.transcript()).not.toContain("absolutely");
});

test("a host that is killed in mid-reply is replaced", async () => {
  const claude: ClaudeCode = await ClaudeCode.connected(rules(HOUSE), [
    { text: ["We uti", () => killHost(claude.box), "lize it."] },
  ]);
  expect(await claude.print("go")).toBe("We use it.\n");
  expect(claude.box.hosts()).toHaveLength(1);
});

test("when every call inside the hook throws, the reply is still delivered once, with a notice", async () => {
  const claude: ClaudeCode = await ClaudeCode.connected(rules(HOUSE), [
    { text: ["We uti", () => destroyCopydesk(claude.box), "lize it."] },
  ]);
  const stream = await claude.print("go", ...STREAM_JSON);
  expect(stream).toContain('"result":"We utilize it."');
  expect(stream).toContain("Replies are not being checked");
  expect(claude.model.steps()).toHaveLength(1);
});

test("a secrets rule withholds what no host could check", async () => {
  const claude: ClaudeCode = await ClaudeCode.connected(rules(KEYS), [
    { text: ["Use ", () => destroyCopydesk(claude.box), KEY] },
  ]);
  expectOnly(
    { printed: await claude.print("go"), transcript: claude.transcript() },
    "could not be checked",
    KEY,
  );
});

test("a stream that is cut and started again gives the reply once", async () => {
  const cut = { text: ["Lost, we utilize ", () => sleep(200), { breaks: "connection" as const }] };
  const claude = await ClaudeCode.connected(rules(HOUSE), [cut, "We utilize it."]);
  const stream = await claude.print("go", ...STREAM_JSON);
  expectOnly({ stream, transcript: claude.transcript() }, '"We use it."', "utilize");
});

test.each(["We utilize it.", "We use it."])(
  "a finished block is kept when its stream is cut later: %s",
  async (text) => {
    const cut = { text: ["Lost ", () => sleep(200), { breaks: "connection" as const }] };
    const claude = await ClaudeCode.connected(rules(HOUSE), [[text, cut], "Done."]);
    await claude.print("go");
    expectOnly({ context: claude.context(), transcript: claude.transcript() }, "We use it.", "utilize");
  },
);

test.each([
  ["after some text", ["Lost "]],
  ["before any text", []],
])(
  "a response that is fetched whole, because its stream failed %s, is fixed and its tool runs",
  async (_, start) => {
    const failed = { text: [...start, { breaks: "overloaded" as const }] };
    const claude = await ClaudeCode.connected(rules(KEYS), ({ stream, latest }) =>
      latest.includes("Ship on Friday") ? "Done." : stream ? failed : [`Use ${KEY}.`, READ_NOTE],
    );
    const stream = await claude.print("go", ...STREAM_JSON);
    expect(stream).toContain('"result":"Done."');
    expectOnly(
      { stream, transcript: claude.transcript(), context: claude.context() },
      "Use [REDACTED].",
      KEY,
    );
  },
);

test("an error from the API still reaches the user", async () => {
  const claude = await ClaudeCode.connected(rules(HOUSE), () => ({ status: 400 }));
  expect(await claude.print("go")).toContain("API Error: 400");
});

test("a model that stalls for longer than a hook's own time loses nothing", async () => {
  const reply = { text: ["We utilize it.\n\nAnd ", () => sleep(12_000), "utilize that."] };
  const claude = await ClaudeCode.connected(rules(HOUSE), [reply]);
  expect(await claude.print("go")).toBe("We use it.\n\nAnd use that.\n");
});
