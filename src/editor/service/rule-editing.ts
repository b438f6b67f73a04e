import { ADAPTERS } from "../../agents";
import { routeStatus, type RouteStatus } from "../../agents/claude/doctor/obstacles";
import { isError, type Problem } from "../../config/problem";
import type { HandlerEvent } from "../../engine/handlers/handler";
import type { ReplayReport } from "../../engine/replay/report";
import { type Edit, editBetween } from "../../engine/text/edit";
import { replay } from "../../runtime/replay/replay";
import { liveEntries, type LiveEntry } from "../../runtime/rules/live-entries";
import { type LoadedRules, RuleStore } from "../../runtime/rules/rule-store";
import { giveTrust } from "../../runtime/rules/trust-request";
import { AuditLog } from "../../runtime/storage/audit-log";
import { Firings } from "../../runtime/storage/firings";
import { State } from "../../runtime/storage/state";
import type {
  Activity,
  Change,
  ExampleScores,
  Preview,
  PreviewRequest,
  RuleFileView,
  ScriptResult,
  Section,
} from "../messages";
import { withChanges } from "./changes";
import { ExampleGrader } from "./examples";
import { type EntryPlace, locateEntry } from "./locate";
import { previewRules } from "./preview";
import { createScript, runScript, type ScriptRequest } from "./scripts";
import { isSameFile, layersAround, type OpenRuleFile, type RuleFilePlace, stackOf } from "./stack";
import { instructionStamp, problemsIn, viewRuleFile } from "./view";

const MOST_ACTIVITY = 100;

/** What is in force in a folder. */
export interface Overview extends RouteStatus {
  readonly entries: readonly LiveEntry[];
  readonly mistakes: number;
  readonly waitsForTrust: boolean;
}

/** What to replay. */
export interface ReplayRequest {
  /** Those of the open form. */
  readonly changes: readonly Change[];
  readonly since?: Date;
  /** Only the sessions of the open file's project. */
  readonly isForProject: boolean;
}

/** The rule editor's and the status bar's side of one config folder. It writes nothing there but trust. */
export class RuleEditing {
  private readonly store: RuleStore;
  private readonly firings: Firings;
  private readonly audit: AuditLog;
  private readonly grader = new ExampleGrader();
  /** The store gives the same object for as long as nothing has changed. */
  private readonly serials = new WeakMap<LoadedRules, number>();
  private loads = 0;
  private replaying?: AbortController;

  constructor(private readonly configDir: string) {
    this.store = new RuleStore(configDir);
    this.firings = new Firings(new State(configDir));
    this.audit = new AuditLog(configDir);
  }

  async view(open: OpenRuleFile): Promise<RuleFileView> {
    return viewRuleFile(open, await stackOf(open, this.store));
  }

  /** For the text view's squiggles. */
  async problems(open: OpenRuleFile): Promise<Problem[]> {
    return problemsIn(await stackOf(open, this.store));
  }

  async exampleScores(open: OpenRuleFile): Promise<ExampleScores> {
    return this.grader.scores((await stackOf(open, this.store)).whole);
  }

  preview(open: OpenRuleFile, request: PreviewRequest): Promise<Preview> {
    return previewRules(open, request, this.store);
  }

  async runScript(open: OpenRuleFile, request: ScriptRequest): Promise<ScriptResult> {
    return runScript(await stackOf(open, this.store), request);
  }

  async createScript(open: OpenRuleFile, event: HandlerEvent): ReturnType<typeof createScript> {
    return createScript(await stackOf(open, this.store), event);
  }

  /** Among the rule files of `cwd`, or else those around the open one. */
  async locate(
    place: RuleFilePlace,
    sections: readonly Section[],
    id: string,
    cwd?: string,
  ): Promise<EntryPlace> {
    const loaded = await (cwd === undefined ? this.savedAround(place) : this.store.load(cwd));
    return locateEntry(loaded, sections, id, place.path);
  }

  async overview(folder: string): Promise<Overview> {
    const [loaded, status] = await Promise.all([
      this.store.load(folder),
      routeStatus(this.configDir, folder),
    ]);
    return {
      ...status,
      entries: liveEntries(loaded, status.capabilities, await this.firings.read()),
      mistakes: loaded.config.problems.filter(isError).length,
      waitsForTrust: !loaded.isTrusted,
    };
  }

  /** `stamp` changes when anything outside the open file does that its view depends on. */
  async poll(place: RuleFilePlace): Promise<{ stamp: string; activity: Activity }> {
    const { root, layers } = await layersAround(place);
    const [loaded, { entries, ...status }] = [await this.store.load(root), await this.overview(root)];
    if (!this.serials.has(loaded)) this.serials.set(loaded, ++this.loads);
    return {
      stamp: JSON.stringify([this.serials.get(loaded), status, layers, await instructionStamp(loaded.files)]),
      activity: {
        entries: await this.audit.newest(MOST_ACTIVITY),
        lastFired: entries.flatMap(({ list, id, lastFired }) =>
          lastFired ? [{ section: list, id, time: lastFired }] : [],
        ),
      },
    };
  }

  /** Gives trust to exactly what the user was shown. */
  async trust(place: RuleFilePlace, hash: string): Promise<void> {
    await giveTrust(this.configDir, await this.savedAround(place), hash);
  }

  /** Whether the file is a project's, and nothing in that project waits for trust. */
  async isTrustedProjectFile(place: RuleFilePlace): Promise<boolean> {
    const { files, isTrusted } = await this.savedAround(place);
    const ofProject = files.filter(({ origin }) => origin === "project");
    return (
      isTrusted &&
      (await Promise.all(ofProject.map(({ path }) => isSameFile(path, place.path)))).includes(true)
    );
  }

  /** For what the user has just saved in a project that was trusted until then. */
  async trustSavedFile(place: RuleFilePlace): Promise<void> {
    const loaded = await this.savedAround(place);
    if (loaded.projects.length > 0) await giveTrust(this.configDir, loaded);
  }

  async replay(
    open: OpenRuleFile,
    { changes, since, isForProject }: ReplayRequest,
    onProgress: (share: number) => void,
  ): Promise<ReplayReport> {
    const { signal } = (this.replaying = new AbortController());
    const { config, root } = await stackOf({ ...open, text: withChanges(open.text, changes) }, this.store);
    const folder = isForProject ? root : undefined;
    return replay(config, {
      adapters: ADAPTERS,
      configDir: this.configDir,
      folder,
      since,
      signal,
      onProgress,
    });
  }

  cancelReplay(): void {
    this.replaying?.abort();
  }

  private async savedAround(place: RuleFilePlace): Promise<LoadedRules> {
    return this.store.load((await layersAround(place)).root);
  }
}

export function editFor(text: string, changes: readonly Change[]): Edit {
  return editBetween(text, withChanges(text, changes));
}
