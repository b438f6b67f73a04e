import { expect, test } from "vitest";
import { clientTooOld, silentRoute } from "../../src/agents/claude/doctor/obstacles";
import type { Diagnosis } from "../../src/runtime/doctor/diagnosis";
import { MISSING_RUNTIME } from "../../src/runtime/doctor/obstacles";
import type { LiveEntry } from "../../src/runtime/rules/live-entries";
import { diagnosisNotice } from "../../src/vscode/connection/diagnosis-notice";
import type { Status } from "../../src/vscode/status/rule-status";
import { summarize } from "../../src/vscode/status/summary";

const NOW = Date.UTC(2026, 2, 10, 12);
const entry = (level = "full", secondsAgo?: number) =>
  ({
    reach: { level },
    lastFired: secondsAgo && new Date(NOW - secondsAgo * 1000).toISOString(),
  }) as LiveEntry;
const ON: Status = {
  route: "mod",
  entries: [entry(), entry("partial", 3600)],
  mistakes: 0,
  waitsForTrust: false,
};

test.each<[Partial<Status>, string, string]>([
  [{}, "On · 2 rules", "Edit Rules"],
  [{ route: "bridge", entries: [entry(), entry("none")] }, "On · 1 of 2 rules", "Edit Rules"],
  [{ entries: [entry("full", 5)] }, "On · 1 rule · fired just now", "Edit Rules"],
  [{ mistakes: 1, waitsForTrust: true }, "On · 2 rules · 1 error · waiting for trust", "Check Connection"],
  [{ entries: [] }, "No rules", "Enforce My CLAUDE.md"],
  [{ entries: [], waitsForTrust: true }, "No rules · waiting for trust", "Check Connection"],
  [{ route: undefined }, "Not connected", "Connect"],
  [{ route: undefined, otherAgents: "Codex" }, "2 rules · Codex only", "Check Connection"],
  [{ route: undefined, obstacle: MISSING_RUNTIME.message }, "Not working", "Check Connection"],
])("with %j the status bar says %j, and a click runs %s", (change, text, title) => {
  expect(summarize({ ...ON, ...change }, NOW)).toMatchObject({ text, click: { title } });
});

const WORKING = {
  routes: ["mod"],
  live: "mod",
  client: "9.0.0",
  rules: [entry()],
  ruleFiles: [],
  untested: [],
  problems: [],
};
const noticeFor = (change: Partial<Diagnosis>) => diagnosisNotice({ ...WORKING, ...change } as Diagnosis);

test.each<[Partial<Diagnosis>, RegExp, string]>([
  [{ routes: [] }, /not connected/, "Connect"],
  [{ rules: [] }, /no rules yet/, "Enforce My CLAUDE.md"],
  [{ live: null, client: null }, /has not checked that they apply/, "Enforce My CLAUDE.md"],
  [{ problems: [MISSING_RUNTIME] }, /is missing\.$/, "Fix Problems"],
  [{ problems: [clientTooOld("2.0.1")] }, /2\.0\.1 cannot load/, "Fix Problems"],
  [
    { problems: [silentRoute("mod", false), MISSING_RUNTIME] },
    /did not answer.*1 more problem/,
    "Fix Problems",
  ],
  [
    { problems: [{ code: "hooks-disabled", message: "Remove it.", file: "/s.json" }] },
    /Remove it/,
    "Open File",
  ],
  [
    {
      problems: [
        { code: "untrusted", message: 'Waiting for your trust in /a. Then run "copydesk trust" there.' },
      ],
    },
    /in \/a\.$/,
    "Review and Trust",
  ],
])(
  "a diagnosis with %j promises nothing, and has a button in place of a command",
  (change, message, title) => {
    const notice = noticeFor(change);
    expect([notice.message, notice.buttons?.[0]?.title]).toEqual([expect.stringMatching(message), title]);
    expect(notice.message).not.toMatch(/sessions follow|"copydesk /);
  },
);

test("sessions are said to follow the rules once the client has been seen to load Copydesk", () => {
  expect(noticeFor({}).message).toBe("Copydesk is working. New Claude Code sessions follow your 1 rule.");
});
