import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DIST } from "../../scripts/paths";
import { RELEASE } from "../../src/runtime/protocol/versions";
import { ClaudeCode, expectOnly, isRunning, STREAM_JSON } from "../support/claude-code";
import { KEY, PEM } from "../support/fake-secrets";
import { HOUSE, KEYS, rules } from "../support/rules";
import { execute, type Scratch } from "../support/scratch";
import { textOf } from "../support/scripted-model";
import { sleep, until } from "../support/wait";

const LEAKY = { text: ["We utilize it.\n\n", `Use ${KEY}.`] };
const CLEAN = "We use it.\n\nUse [REDACTED].";

async function startHost(box: Scratch, entry = join(DIST, "copydesk.js")) {
  return JSON.parse((await execute(process.execPath, [entry, "host", "--detach"], { env: box.env })).stdout);
}

/** Real mounts, in a namespace that only the client and its children see. Root ignores a folder's mode. */
const DISKS = {
  "read-only": 'mount --bind "$0" "$0" && mount -o remount,bind,ro "$0"',
  full: `cp -a "$0" "$0.copy" && mount -t tmpfs -o size=16m full "$0" && cp -a "$0.copy/." "$0" &&
    { cat /dev/zero > "$0/filler" 2> /dev/null; true; }`,
};

async function onDisk(claude: ClaudeCode, disk: keyof typeof DISKS, folder = claude.box.config) {
  const { code, stderr } = await execute("unshare", ["-rm", "true"], {});
  if (code !== 0) throw new Error(`The tests need unshare and user namespaces, to fill a disk. ${stderr}`);
  claude.wrapper = ["unshare", "-rm", "sh", "-c", `${DISKS[disk]} && exec "$@"`, folder];
}

test.each(["read-only", "full"] as const)("on a %s disk, the mod still applies every rule", async (disk) => {
  const claude = await ClaudeCode.connected({ ...rules(HOUSE), use: ["secrets"] }, [LEAKY]);
  await onDisk(claude, disk);
  const stream = await claude.print(`go with ${KEY}`, ...STREAM_JSON);
  expectOnly({ stream }, `"result":${JSON.stringify(CLEAN)}`, KEY, "utilize");
  expectOnly({ context: claude.context() }, "go with [REDACTED]", KEY);
  expect(claude.model.steps()).toHaveLength(1);
});

test.each(["read-only", "full"] as const)(
  "on a %s disk, the bridge loses no line and shows no key",
  async (disk) => {
    const lines = ["We utilize\n", "this one:\n", ...PEM.split(/(?<=\n)/), "\nThe end."];
    const reply = { text: lines.flatMap((line) => [line, () => sleep(300)]) };
    const claude = await ClaudeCode.connected(rules(HOUSE, KEYS), [reply], "bridge");
    await onDisk(claude, disk, join(claude.box.config, "copydesk"));
    const terminal = await claude.terminal();
    await terminal.submit("go");
    const screen = await terminal.shows(/The end\./);
    expect(screen).toMatch(/We use\s+this one:/);
    expectOnly(
      { screen },
      "[REDACTED]",
      ...PEM.split("\n")
        .slice(1, -1)
        .map((line) => line.slice(0, 16)),
    );
  },
);

test.each(["SIGKILL", "SIGSTOP"])("a host that got %s and left its socket is passed over", async (signal) => {
  const claude = await ClaudeCode.connected(rules(HOUSE, KEYS), [LEAKY]);
  const { pid } = await startHost(claude.box);
  process.kill(pid, signal);
  const printed = await claude.print("go").finally(() => isRunning(pid) && process.kill(pid, "SIGKILL"));
  expect(printed).toBe(`${CLEAN}\n`);
});

test("an old host beside a new mod gets no work, and gives way", async () => {
  const claude = await ClaudeCode.connected(rules(HOUSE, KEYS), [LEAKY]);
  const { box } = claude;
  const old = join(box.root, "old");
  cpSync(DIST, old, { recursive: true });
  for (const name of readdirSync(old).filter((each) => each.endsWith(".js")))
    box.write(
      join(old, name),
      box.read(join(old, name)).replaceAll(`"${RELEASE}"`, '"0.0.1"').replaceAll("[REDACTED]", "[OLD]"),
    );
  const { pid, release } = await startHost(box, join(old, "copydesk.js"));
  expect([release, await claude.print("go")]).toEqual(["0.0.1", `${CLEAN}\n`]);
  await until(() => !isRunning(pid));
  expect(box.hosts().map((host) => host.release)).toEqual([RELEASE]);
});

test("20 sessions at once each get their own reply, once, and no process is left", async () => {
  const claude = await ClaudeCode.connected(rules(HOUSE, KEYS), ({ messages }) => {
    const name = /NAME\d+/.exec(messages.map(({ content }) => textOf(content)).join())?.[0];
    return { text: [`We utilize ${name}.\n\n`, () => sleep(500), `Use ${KEY} for ${name}.`] };
  });
  const names = Array.from({ length: 20 }, (_, i) => `NAME${i}`);
  expect(await Promise.all(names.map((name) => claude.print(name)))).toEqual(
    names.map((name) => `We use ${name}.\n\nUse [REDACTED] for ${name}.\n`),
  );
  expectOnly({ transcripts: claude.transcript() }, "[REDACTED]", KEY, "utilize");
  expect(claude.model.steps()).toHaveLength(20);
  await until(() => String(claude.box.hosts().length), "1");
  await claude.box.copydesk(["disconnect"]);
  await until(
    async () => !(await execute("ps", ["-A", "-ww", "-o", "args="], {})).stdout.includes(claude.box.root),
  );
});
