// Runs inside the extension host, under V8's sampling profiler.
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import type { Profiler } from "node:inspector";
import { Session } from "node:inspector/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { replyOf } from "../support/samples";

/** The longest that the thread stayed in Copydesk's code, or in calls that this made, without going idle. */
function longestStretch({ nodes, samples = [], timeDeltas = [] }: Profiler.Profile, bundle: string) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const ours = new Set<number>();
  const mark = (id: number, isOurs: boolean) => {
    const { callFrame, children = [] } = byId.get(id) as Profiler.ProfileNode;
    if (isOurs || decodeURI(callFrame.url).endsWith(bundle)) ours.add(id);
    for (const child of children) mark(child, ours.has(id));
  };
  mark(nodes[0].id, false);
  let [stretch, longest] = [0, 0];
  for (const [i, id] of samples.entries()) {
    if (byId.get(id)?.callFrame.functionName === "(idle)") stretch = 0;
    else if (ours.has(id)) longest = Math.max(longest, (stretch += (timeDeltas[i + 1] ?? 0) / 1000));
  }
  return longest;
}

export async function run() {
  const extension = vscode.extensions.getExtension("copydesk.copydesk") as vscode.Extension<unknown>;
  const folder = vscode.workspace.workspaceFolders?.[0].uri.fsPath ?? "";
  const bundle = join(extension.extensionPath, "dist", "extension.js");
  const inspector = new Session();
  inspector.connect();
  await inspector.post("Profiler.enable");
  const lines = ["The longest hold on the extension host's thread, in ms, with 500 rules and 10,000 words"];
  async function measure(name: string, work: () => Promise<unknown>) {
    await inspector.post("Profiler.start");
    await work();
    await sleep(5000);
    const { profile } = await inspector.post("Profiler.stop");
    lines.push(`${longestStretch(profile, bundle).toFixed(0).padStart(4)}  ${name}`);
  }
  const type = async (text: string) => {
    for (const key of text) await vscode.commands.executeCommand("type", { text: key });
  };

  await measure(
    extension.isActive ? "loading the bundle again (it was active already)" : "activation",
    async () => {
      if (!extension.isActive) return extension.activate();
      const load = createRequire(bundle);
      Reflect.deleteProperty(load.cache, bundle);
      return load(bundle);
    },
  );
  await measure("pasting 1 MB into a prompt, and typing there", async () => {
    await vscode.commands.executeCommand("copydesk.newPrompt");
    await vscode.window.activeTextEditor?.edit((edit) =>
      edit.insert(new vscode.Position(0, 0), replyOf(1e6)),
    );
    await sleep(4000);
    await type("how do I refcator this functon ");
  });
  await measure("opening the rule editor", async () => vscode.commands.executeCommand("copydesk.editRules"));
  await measure("typing in the rule file, with the page open", async () => {
    await vscode.window.showTextDocument(
      vscode.Uri.file(join(process.env.CLAUDE_CONFIG_DIR ?? "", "copydesk.json")),
      { viewColumn: 2 },
    );
    await type("// A comment\n");
  });
  await measure("serving a 1 MB reply on which a rule hangs", async () => {
    const event = {
      hook_event_name: "PreResponse",
      cwd: folder,
      response_text: `${replyOf(1e6)}${"x".repeat(60)}`,
    };
    const answer = await new Promise<string>((done) =>
      execFile(join(process.env.CLAUDE_CONFIG_DIR ?? "", "copydesk/bin/copydesk"), ["hook"], (_, stdout) =>
        done(stdout),
      ).stdin?.end(JSON.stringify(event)),
    );
    if (!answer.includes("did not finish")) throw new Error(`The answer was ${answer}`);
  });
  writeFileSync(join(folder, "figures.txt"), lines.join("\n"));
}
