import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ClaudeCode, READ_NOTE, ROUTES } from "../support/claude-code";
import { until } from "../support/wait";

const touch = (name: string) => ({ tool: "Bash", input: { command: `touch ${name}` } });

/** Each pattern's nudge, and who must get its text. */
const AUDIENCES = {
  relay: [{ pattern: "relay", title: "Box" }, "screen"],
  "relay-via-model": [{ pattern: "relay", via: "model" }, "model"],
  directive: [{ pattern: "directive", when: { unchangedFor: { path: "note.txt", prompts: 1 } } }, "model"],
  inject: [{ pattern: "inject", run: "echo MARK-inject", message: undefined }, "model"],
  "conditional-relay": [{ pattern: "conditional-relay", condition: "it rains" }, "model"],
  suggest: [{ pattern: "suggest", command: "make" }, "model"],
  severity: [{ pattern: "severity" }, "model"],
  "side-effect": [{ pattern: "side-effect", run: "echo MARK-side-effect | tee ended" }, "nobody"],
  "context-above": [{ pattern: "relay", event: "PostToolUse", when: { contextAbove: 50 } }, "nobody"],
  "at-stop": [{ pattern: "relay", event: "Stop" }, "screen"],
} as const;

describe.each(ROUTES)("through the %s", (route) => {
  test("each pattern reaches its audience and no other", async () => {
    const nudges = Object.entries(AUDIENCES).map(([id, [nudge]]) => ({
      id,
      message: `MARK-${id}`,
      ...nudge,
    }));
    const claude = await ClaudeCode.connected({ nudges }, [READ_NOTE, "Finished."], route);
    const terminal = await claude.terminal();
    await terminal.submit("go");
    const screen = await terminal.shows(/MARK-at-stop/);
    await terminal.submit("/exit");
    await until(() => existsSync(join(claude.box.project, "ended")));

    const sent = JSON.stringify(claude.model.requests);
    const audienceOf = (id: string) =>
      Object.entries({ screen, model: sent })
        .flatMap(([name, text]) => (new RegExp(`MARK-${id}(?![\\w-])`).test(text) ? name : []))
        .join(" and ") || "nobody";
    const entries = Object.entries(AUDIENCES);
    expect(entries.map(([id]) => [id, audienceOf(id)])).toEqual(
      entries.map(([id, [, audience]]) => [id, audience]),
    );
    expect(screen).toMatch(/┌─ Box ─+\s[^]*│ MARK-relay/);
  });

  test("a gate's reason reaches the model, an ask reaches the user, and silence leaves the usual prompt", async () => {
    const gate = (name: string, more = {}) => ({
      id: name,
      pattern: "gate",
      when: { runs: "touch", with: name },
      message: `MARK-${name}`,
      ...more,
    });
    const script = [
      touch("denied"),
      touch("asked"),
      { tool: "Write", input: { file_path: "plain", content: "" } },
    ];
    const claude = await ClaudeCode.connected(
      { nudges: [gate("denied"), gate("asked", { decision: "ask" })] },
      script,
      route,
    );
    const terminal = await claude.terminal("--allowedTools", "Bash");
    await terminal.submit("go");
    await terminal.shows(/MARK-asked/);
    expect(claude.model.steps()[1]?.latest).toContain("MARK-denied");
    expect(existsSync(join(claude.box.project, "asked"))).toBe(false);
    await terminal.answers("1", /Do you want to create plain/);
    expect(existsSync(join(claude.box.project, "asked"))).toBe(true);
    expect(["denied", "plain"].filter((name) => existsSync(join(claude.box.project, name)))).toEqual([]);
    expect(JSON.stringify(claude.model.requests)).not.toContain("MARK-asked");
  });
});
