import { BRIDGE, MOD } from "../src/agents/claude/capabilities";
import { HOOK_ROUTES } from "../src/agents/hook-routes";
import type { Capabilities } from "../src/engine/capabilities";
import type { Channel } from "../src/engine/channels";
import type { EventType } from "../src/engine/events/event";

// The README's table of what reaches where. `npx tsx scripts/reach-table.ts` prints it, and test/agents tries each cell.

export const COLUMNS: readonly { name: string; title: string; capabilities: Capabilities }[] = [
  { name: "mod", title: "Claude Code", capabilities: MOD },
  { name: "bridge", title: "with `--bridge`", capabilities: BRIDGE },
  ...HOOK_ROUTES.map(({ name, capabilities }) => ({ name, title: capabilities.label, capabilities })),
];

const sends =
  (...types: EventType[]) =>
  ({ events }: Capabilities): string =>
    types.every((type) => events.includes(type)) ? "yes" : "no";

const has =
  (channel: Channel) =>
  ({ channels }: Capabilities): string =>
    channels[channel] ? "yes" : "no";

function replaces({ channels }: Capabilities, channel: Channel, otherwise = "no"): string {
  return { everywhere: "yes", screen: "on screen", nowhere: otherwise }[
    channels[channel]?.replaces ?? "nowhere"
  ];
}

export const ROWS = {
  "Fixes in replies": (route) => replaces(route, "response"),
  Redrafts: ({ redrafts }) => (redrafts.includes("hidden") ? "yes" : redrafts.length > 0 ? "visible" : "no"),
  "Claims checked": (route) => (route.redrafts.length > 0 ? sends("tool-result")(route) : "no"),
  "Gates that deny": sends("tool-call"),
  "Gates that ask": (route) =>
    route.lacks?.includes("questions") ? "in the chat" : sends("tool-call")(route),
  "Rules on files": has("file"),
  "Rules on commits": has("commit"),
  "Masks in prompts": (route) => replaces(route, "prompt", "refused"),
  "Masks in tool output": (route) =>
    route.channels["tool-output"]?.limit ? "most" : replaces(route, "tool-output"),
  "Briefing and nudges": sends("session-start", "prompt", "tool-call", "tool-result"),
} satisfies Record<string, (route: Capabilities) => string>;

/** The table's rows, its head first. */
export function reachTable(): string[][] {
  return [
    ["", ...COLUMNS.map(({ title }) => title)],
    ...Object.entries(ROWS).map(([row, cell]) => [
      row,
      ...COLUMNS.map(({ capabilities }) => cell(capabilities)),
    ]),
  ];
}

if (process.argv[1] === __filename) {
  const [head = [], ...rows] = reachTable();
  for (const row of [head, head.map(() => "---"), ...rows]) console.log(`| ${row.join(" | ")} |`);
}
