import { join } from "node:path";
import { launcherPath } from "../src/runtime/protocol/places";
import { printTable } from "./support/figures";
import { BARE_NODE, COPYDESK, Home, mediansOf, ratioRows } from "./support/processes";
import { FIFTY_RULES, replyOf } from "./support/samples";

const ROUNDS = 60;
const RULES = { ...FIFTY_RULES, use: ["safe-shell", "secrets"] };
const row = (text: string): string =>
  JSON.stringify({ type: "assistant", message: { content: text, usage: { input_tokens: 9 } } });

export function benchBridge(): Promise<void> {
  return Home.with(RULES, (hosted) =>
    Home.with(RULES, (alone) => {
      for (const home of [hosted, alone]) home.run([...COPYDESK, "connect", "--bridge"]);
      hosted.run([...COPYDESK, "host", "--detach"]);
      const call =
        (
          home: Home,
          event: object,
          expected: RegExp,
          command = [process.execPath, join(home.config, "copydesk/runtime/copydesk.js")],
        ) =>
        (): string =>
          home.run(
            [...command, "hook"],
            JSON.stringify({ session_id: "s", cwd: home.path, ...event }),
            expected,
          );
      const gate = {
        hook_event_name: "PreToolUse",
        tool_name: "Bash",
        tool_input: { command: "git status" },
      };
      const push = (word: string): object => ({ ...gate, tool_input: { command: `git push ${word}` } });
      const display = (message: string): object => ({ hook_event_name: "MessageDisplay", message });
      const stop = (name: string, rows: number): object => ({
        hook_event_name: "Stop",
        last_assistant_message: "Done.",
        transcript_path: hosted.write(name, `${row(replyOf(1000))}\n`.repeat(rows)),
      });

      console.log("One call of `copydesk hook`, with 50 rules and the packs secrets and safe-shell");
      const runs = {
        "node -e 0": () => hosted.run(BARE_NODE),
        "host up, a fix": call(hosted, display("We utilize it."), /We use it/),
        "host up, a gate closes": call(hosted, push("--force"), /deny/),
        "host up, silent": call(hosted, gate, /^$/),
        "host up, silent, through the launcher": call(hosted, gate, /^$/, [launcherPath(hosted.config)]),
        "no host, silent: a call that no rule concerns": call(alone, gate, /^$/),
        "no host, silent: a line that a gate must parse": call(alone, push("origin"), /^$/),
        "no host, silent: a clean reply": call(alone, display("We use it."), /^$/),
        "no host, silent: a call of Codex's that no rule concerns": () =>
          alone.run(
            [...COPYDESK, "hook", "--agent", "codex"],
            JSON.stringify({ cwd: alone.path, ...gate }),
            /^$/,
          ),
        "no host, a fix": call(alone, display("We utilize it."), /We use it/),
      };
      printTable(ratioRows(mediansOf(runs, ROUNDS)));
      console.log("\n`Stop`, the one event for which the bridge reads the transcript");
      const stops = {
        "1 MB transcript": call(hosted, stop("short", 1000), /^$/),
        "200 MB transcript": call(hosted, stop("long", 200_000), /^$/),
      };
      printTable(ratioRows(mediansOf(stops, ROUNDS)));
    }),
  );
}
