import { appendFileSync } from "node:fs";
import { millisecondsFor, printTable } from "./support/figures";
import { COPYDESK, Home, mediansOf, ratioRows } from "./support/processes";

const ROUNDS = 40;
const TEST_FIRST = {
  id: "test-first",
  pattern: "gate",
  when: { runs: "git commit", not: { passed: "npm test" } },
  message: "Test first.",
};
const OUTPUT = "src/app.ts: a line of a tool's output\n".repeat(100);

const FAILURE = "Exit code 1\nTests:       1 failed, 2 passed, 3 total\n";

/** Two rows, of about 4 KB together. */
function callRows(id: string, command: string, failed = false): string {
  const row = (type: string, block: object): string =>
    `${JSON.stringify({ type, message: { content: [block] } })}\n`;
  return (
    row("assistant", { type: "tool_use", id, name: "Bash", input: { command } }) +
    row("user", {
      type: "tool_result",
      tool_use_id: id,
      content: failed ? FAILURE : OUTPUT,
      is_error: failed,
    })
  );
}

export async function benchSession(): Promise<void> {
  await benchRecord();
  await benchSteps();
}

/** What it costs to resume a session and check one claim with no host, as the session grows. */
function benchRecord(): Promise<void> {
  return Home.with({ use: ["honest-work", "secrets"] }, (home) => {
    const rows = [300, 3000, 30_000].map((count) => {
      const calls = Array.from({ length: count }, (_, i) => callRows(`c${i}`, `grep -n word${i} src/app.ts`));
      const event = JSON.stringify({
        hook_event_name: "PreResponse",
        response_text: "All tests pass.",
        session_id: String(count),
        cwd: home.path,
        transcript_path: home.write(`${count}.jsonl`, calls.join("") + callRows("last", "npm test", true)),
      });
      const [first, next] = [home.measure(["hook"], event), home.measure(["hook"], event)];
      if (!next.printed.includes("All tests pass")) throw new Error(`The claim got: ${next.printed}`);
      return [count, ...[first.ms, first.megabytes, next.ms, next.megabytes].map((each) => each.toFixed(0))];
    });
    console.log("A claim through `copydesk hook`, with no host");
    printTable([["commands in the session", "first, ms", "MB", "next, ms", "MB"], ...rows]);
  });
}

/** What a step costs with rules on the session, as its transcript grows. */
function benchSteps(): Promise<void> {
  return Home.with({ use: ["honest-work", "secrets"], nudges: [TEST_FIRST] }, (home) => {
    home.run([...COPYDESK, "host", "--detach"]);
    const stepOn = (megabytes: number): (() => void) => {
      const calls = Array.from({ length: megabytes * 240 }, (_, i) =>
        callRows(`c${i}`, `grep -n word${i} src/app.ts | head`),
      );
      const name = `${megabytes}.jsonl`;
      const common = {
        session_id: name,
        cwd: home.path,
        transcript_path: home.write(name, calls.join("") + callRows("last", "npm test")),
      };
      const send = (event: object): string =>
        home.run([...COPYDESK, "hook"], JSON.stringify({ ...common, ...event }), /^$/);
      const call = { tool_name: "Bash", tool_input: { command: "git commit -m x" } };
      let count = 0;
      return () => {
        const id = `live${count++}`;
        send({ hook_event_name: "PreToolUse", ...call });
        send({ hook_event_name: "PostToolUse", ...call, tool_use_id: id, tool_response: { stdout: OUTPUT } });
        appendFileSync(common.transcript_path, callRows(id, call.tool_input.command));
        send({ hook_event_name: "PreResponse", response_text: "All tests pass. Committed." });
      };
    };
    const steps = {
      "1 MB transcript": stepOn(1),
      "10 MB transcript": stepOn(10),
      "200 MB transcript": stepOn(200),
    };
    const first = Object.values(steps).map((step) => millisecondsFor(step).toFixed(0));
    console.log("A gate, a result and a claim through `copydesk hook`, with a host up");
    printTable(
      ratioRows(mediansOf(steps, ROUNDS)).map((row, i) => [...row, first[i - 1] ?? "first step, ms"]),
    );
  });
}
