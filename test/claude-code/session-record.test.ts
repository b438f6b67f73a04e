import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:https";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ClaudeCode, MOD_ROUTES } from "../support/claude-code";
import { KEY } from "../support/fake-secrets";
import { KEYS, rules } from "../support/rules";
import { until } from "../support/wait";

const FOOTER = { id: "sources", check: "append", text: "Sources: {sources}" };

/** A page on loopback. WebFetch takes only HTTPS, so the client is told to trust its certificate. */
async function servePage({ box, env }: ClaudeCode) {
  const [key, cert] = [join(box.root, "key.pem"), join(box.root, "cert.pem")];
  const request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  env.NODE_EXTRA_CA_CERTS = cert;
  box.write(box.settingsFile, { skipWebFetchPreflight: true });
  const server = createServer({ key: box.read(key), cert: box.read(cert) }, (_, response) =>
    response.writeHead(200, { "content-type": "text/plain" }).end("A page."),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `https://127.0.0.1:${(server.address() as AddressInfo).port}/page`;
}

test.each(MOD_ROUTES)(
  "through the %s, {sources} names what this turn fetched, and the record holds no key",
  async (route) => {
    const input = { url: "", prompt: "Read it." };
    const script = [
      { tool: "WebFetch", input },
      { tool: "Bash", input: { command: `true ${KEY}` } },
      "First.",
      "Second.",
    ];
    const claude = await ClaudeCode.connected(rules(FOOTER, KEYS), script, route);
    input.url = await servePage(claude);
    expect(await claude.print("go", "--allowedTools", "WebFetch", "Bash")).toContain(
      `First.\n\nSources: ${input.url}`,
    );
    expect(await claude.print("more", "--continue")).not.toContain(input.url);

    const state = join(claude.box.config, "copydesk", "state");
    const stored = readdirSync(state, { recursive: true, encoding: "utf8" })
      .map((name) => join(state, name))
      .flatMap((path) => (statSync(path).isFile() ? claude.box.read(path) : []))
      .join("");
    expect(stored).toContain("true [REDACTED]");
    expect(stored).not.toContain(KEY.slice(13, 40));
  },
);

test("when the steps seen live are lost in mid-turn, the transcript supplies them", async () => {
  const input = { url: "", prompt: "Read it." };
  // The step reaches the host with the request that masks the tool's output.
  const loseSteps = async () => {
    await until(() => claude.transcript().includes('"tool_result"'));
    const steps = join(claude.box.config, "copydesk", "state", "steps");
    await until(() =>
      readdirSync(steps).some((name) => claude.box.read(join(steps, name)).includes("fetch")),
    );
    rmSync(steps, { recursive: true });
  };
  const claude: ClaudeCode = await ClaudeCode.connected({ ...rules(FOOTER), use: ["secrets"] }, [
    { tool: "WebFetch", input },
    { text: [loseSteps, "First."] },
  ]);
  input.url = await servePage(claude);
  expect(await claude.print("go", "--allowedTools", "WebFetch")).toContain(`Sources: ${input.url}`);
});

test("with the usual packs, a step takes two requests, and a gate still knows the step before it", async () => {
  const step = (command: string) => ["One.\n\nTwo.\n", { tool: "Bash", input: { command } }];
  const gate = {
    id: "g",
    pattern: "gate",
    when: { runs: "touch", not: { passed: "echo ok" } },
    message: "No.",
  };
  const claude = await ClaudeCode.connected(
    // With no transcript, the record has only what the mod sends.
    { use: ["secrets", "plain-speech", "safe-shell", "honest-work"], nudges: [gate] },
    [step("echo ok"), step("touch made"), "Done."],
    "mod over pipes",
  );
  const launcher = join(claude.box.config, "copydesk", "bin", "copydesk");
  const log = claude.box.write("../requests", "");
  claude.box.write(`${launcher}-real`, claude.box.read(launcher));
  claude.box.write(launcher, `#!/bin/sh\ntee -a '${log}' | sh '${launcher}-real' "$@"\n`);
  await claude.print("go", "--allowedTools", "Bash", "--no-session-persistence");

  expect(readdirSync(claude.box.project)).toContain("made");
  const ofSteps = claude.box
    .read(log)
    .split("\n")
    .flatMap((line) => (line ? JSON.parse(line).request.body.events : []))
    .filter(
      ({ type, channel, guardsOnly, end }) =>
        end ?? (type.startsWith("tool-") || (channel === "tool-output" && !guardsOnly)),
    )
    .map(({ type }) => type);
  expect(ofSteps).toEqual([
    "reply-stream",
    "incoming-text",
    "reply-stream",
    "tool-call",
    "incoming-text",
    "reply-stream",
  ]);
});
