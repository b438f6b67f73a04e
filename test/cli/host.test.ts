import { chmodSync, statSync } from "node:fs";
import { request } from "node:http";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { nodeFiles } from "../../src/runtime/node-files";
import { findHosts, type HostRecord } from "../../src/runtime/protocol/hosts";
import { PROTOCOL, RELEASE } from "../../src/runtime/protocol/versions";
import { isRunning } from "../support/claude-code";
import { HOUSE, rules } from "../support/rules";
import { execute, Scratch } from "../support/scratch";
import { until } from "../support/wait";

const EVENT = { hook_event_name: "PreResponse", response_text: "Utilize it." };

async function startHeadless(box: Scratch, ...args: string[]): Promise<HostRecord> {
  return JSON.parse((await box.copydesk(["host", "--detach", ...args])).stdout);
}

function post({ socket, token }: HostRecord, path: string, body: string) {
  return new Promise<[number | undefined, string]>((resolve, reject) => {
    const options = {
      socketPath: socket,
      path,
      method: "POST",
      agent: false,
      headers: { "x-copydesk-token": token },
    };
    request(options, async (response) => resolve([response.statusCode, await text(response)]))
      .on("error", reject)
      .end(body);
  });
}

test("the socket is the user's alone, and bad requests are answered", async () => {
  const box = new Scratch(rules(HOUSE));
  const host = await startHeadless(box);
  const event = JSON.stringify({ caller: { via: "hook", session_id: "s", cwd: box.project }, body: EVENT });
  expect([statSync(dirname(host.socket)).mode & 0o777, statSync(host.socket).mode & 0o777]).toEqual([
    0o700, 0o600,
  ]);
  expect(await post({ ...host, token: "wrong" }, "/v1/hook", event)).toEqual([403, "Wrong token."]);
  expect(await post(host, "/v9/hook", event)).toEqual([404, "No such endpoint."]);
  expect(await post(host, "/v1/hook", "{secret")).toEqual([400, expect.not.stringContaining("secret")]);
  expect(await post(host, "/v1/hook", event)).toEqual([200, expect.stringContaining("Use it.")]);
});

test("a headless host exits when it is idle, and takes its record along", async () => {
  const box = new Scratch(rules(HOUSE));
  const { pid } = await startHeadless(box, "--idle", "1");
  await until(() => !isRunning(pid));
  expect(box.hosts()).toEqual([]);
});

test("the bridge answers past a dead host, and the next host clears it away", async () => {
  const box = new Scratch(rules(HOUSE));
  const dead = await startHeadless(box);
  process.kill(dead.pid, "SIGKILL");
  await until(() => !isRunning(dead.pid));
  expect((await box.hook(EVENT)).hookSpecificOutput.modifiedResponse).toBe("Use it.");
  const next = await startHeadless(box);
  expect(box.hosts()).toEqual([next]);
});

test("the window that holds the folder goes first, and outdated hosts are passed over", async () => {
  const box = new Scratch();
  const base = { protocol: PROTOCOL, release: RELEASE, kind: "window", pid: 1, token: "t", folders: [] };
  const records = {
    a: { kind: "headless" },
    b: { folders: ["/work/app-two"] },
    c: { folders: ["/work/app"] },
    d: { folders: ["/work/app"], release: "0.0.1" },
    e: { folders: ["/work/app"], protocol: PROTOCOL + 1 },
    f: { folders: null },
  };
  for (const [socket, more] of Object.entries(records))
    box.write(join(box.config, `copydesk/hosts/${socket}.json`), { ...base, socket, ...more });
  expect((await findHosts(nodeFiles, box.config, "/work/app/src")).map(({ socket }) => socket)).toEqual([
    "c",
    "b",
    "a",
  ]);
});

test.each([
  ["in the config folder", "home"],
  ["outside a home that is too long", "h".repeat(120)],
])("another user cannot reach a socket %s", async (_, home) => {
  const box = new Scratch(rules(HOUSE), home);
  chmodSync(box.root, 0o755);
  const { socket } = await startHeadless(box);
  expect(statSync(dirname(socket)).mode & 0o777).toBe(0o700);
  // Only root can become another user. For anybody else, the mode above is the evidence.
  const script = `if (process.getuid() === 0) process.setuid(65534);
    net.connect(process.argv[1], () => process.exit()).on("error", ({ code }) => console.log(code))`;
  const { stdout } = await execute(process.execPath, ["-e", script, socket], { env: {} });
  expect(stdout.trim()).toBe(process.getuid?.() === 0 ? "EACCES" : "");
});

test("the bridge answers past a frozen host, which never gets the event", async () => {
  const box = new Scratch({ ...rules(HOUSE), hooks: { PreResponse: { command: "echo >> calls" } } });
  const { pid } = await startHeadless(box);
  process.kill(pid, "SIGSTOP");
  const answer = await box.hook(EVENT).finally(() => process.kill(pid, "SIGCONT"));
  expect(answer.hookSpecificOutput.modifiedResponse).toBe("Use it.");
  await box.hook(EVENT);
  expect(box.read("calls")).toBe("\n\n");
});

test("of hosts that started together, one stays, and disconnect ends that", async () => {
  const box = new Scratch(rules(HOUSE));
  const hosts = await Promise.all([1, 2, 3].map(() => startHeadless(box)));
  const running = () => String(hosts.filter(({ pid }) => isRunning(pid)).length);
  await until(running, "1");
  expect(box.hosts()).toHaveLength(1);
  await box.copydesk(["disconnect"]);
  await until(running, "0");
});
