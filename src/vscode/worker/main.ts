import { parentPort } from "node:worker_threads";
import { createBirpc } from "birpc";
import { ADAPTERS } from "../../agents";
import type { DoctorTarget } from "../../agents/adapter";
import { INSTALLERS } from "../../agents/installers";
import { formSchemas } from "../../config/schema/json-schema";
import type { HandlerEvent, PreviewRequest, Section } from "../../editor/messages";
import { packGuides } from "../../editor/service/packs";
import { editFor, type ReplayRequest, RuleEditing } from "../../editor/service/rule-editing";
import type { ScriptRequest } from "../../editor/service/scripts";
import { layersAround, type OpenRuleFile, type RuleFilePlace } from "../../editor/service/stack";
import { diagnose } from "../../runtime/doctor/diagnosis";
import { repair } from "../../runtime/doctor/repair";
import { type Host, startHost } from "../../runtime/server/host";
import { createTypingCalls } from "./typing";
import { windowCalls } from "./window";

// What a VS Code window runs off the extension host's thread.

/** What the worker tells the window. */
export interface WorkerEvents {
  served(path: string): void;
  notify(notice: string): void;
  replaying(share: number): void;
}

let host: Host | undefined;
let editing: RuleEditing | undefined;
const editingIn = (configDir: string): RuleEditing => (editing ??= new RuleEditing(configDir));

const calls = {
  ...createTypingCalls(),
  ...windowCalls,
  ...{ layersAround, packGuides, editFor },
  formSchemas: () => JSON.stringify(formSchemas()),
  overview: (configDir: string, folder: string) => editingIn(configDir).overview(folder),
  viewRuleFile: async (open: OpenRuleFile) => JSON.stringify(await editingIn(open.configDir).view(open)),
  problemsIn: (open: OpenRuleFile) => editingIn(open.configDir).problems(open),
  previewRules: (open: OpenRuleFile, request: PreviewRequest) =>
    editingIn(open.configDir).preview(open, request),
  runScript: (open: OpenRuleFile, request: ScriptRequest) =>
    editingIn(open.configDir).runScript(open, request),
  createScript: (open: OpenRuleFile, event: HandlerEvent) =>
    editingIn(open.configDir).createScript(open, event),
  locateEntry: (place: RuleFilePlace, sections: readonly Section[], id: string, cwd?: string) =>
    editingIn(place.configDir).locate(place, sections, id, cwd),
  exampleScores: (open: OpenRuleFile) => editingIn(open.configDir).exampleScores(open),
  poll: (place: RuleFilePlace) => editingIn(place.configDir).poll(place),
  trust: (place: RuleFilePlace, hash: string) => editingIn(place.configDir).trust(place, hash),
  isTrustedProjectFile: (place: RuleFilePlace) => editingIn(place.configDir).isTrustedProjectFile(place),
  trustSavedFile: (place: RuleFilePlace) => editingIn(place.configDir).trustSavedFile(place),
  replay: (open: OpenRuleFile, request: ReplayRequest) =>
    editingIn(open.configDir).replay(open, request, (share) => void window.replaying(share)),
  cancelReplay: () => editing?.cancelReplay(),
  diagnose: (target: DoctorTarget, fixes: boolean) =>
    fixes ? repair(target, INSTALLERS) : diagnose(target, INSTALLERS),

  async serve(configDir: string, folders: readonly string[]): Promise<string> {
    await calls.stopServing();
    host = await startHost({
      configDir,
      adapters: ADAPTERS,
      folders,
      kind: "window",
      onRequest: (path) => void window.served(path),
      notify: (notice) => void window.notify(notice),
    });
    return host.recordPath;
  },

  async stopServing(): Promise<void> {
    await host?.close();
    host = undefined;
  },
};

/** What the window can ask of the worker. */
export type WorkerCalls = typeof calls;

const window = createBirpc<WorkerEvents>(calls, {
  post: (message) => parentPort?.postMessage(message),
  on: (listener) => parentPort?.on("message", listener),
  eventNames: ["served", "notify", "replaying"],
});
