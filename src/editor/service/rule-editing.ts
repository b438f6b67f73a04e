import { routeStatus, type RouteStatus } from "../../agents/claude/doctor/obstacles";
import { claudeTranscripts } from "../../agents/claude/transcripts";
import { isError } from "../../config/problem";
import { InputError } from "../../engine/limits";
import type { ReplayReport } from "../../engine/replay/report";
import { type Edit, editBetween } from "../../engine/text/edit";
import { replay } from "../../runtime/replay";
import { liveEntries, type LiveEntry } from "../../runtime/rules/live-entries";
import { type LoadedRules, projectRulesOf, RuleStore } from "../../runtime/rules/rule-store";
import { recordTrust } from "../../runtime/rules/trust";
import { AuditLog } from "../../runtime/storage/audit-log";
import { Firings } from "../../runtime/storage/firings";
import { State } from "../../runtime/storage/state";
import { findTranscripts } from "../../runtime/transcripts/files";
import type { Activity, Change, ExampleScores, RuleFileView } from "../messages";
import { withChanges } from "./changes";
import { configOf, ExampleGrader } from "./preview";
import { layersAround, type OpenRuleFile, type RuleFilePlace } from "./stack";
import { viewRuleFile, waitingProject } from "./view";

const MOST_ACTIVITY = 100;

/** What is in force in a folder. */
export interface Overview extends RouteStatus {
  readonly entries: readonly LiveEntry[];
  readonly mistakes: number;
  readonly waitsForTrust: boolean;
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

  view(open: OpenRuleFile): Promise<RuleFileView> {
    return viewRuleFile(open, this.store);
  }

  exampleScores(open: OpenRuleFile): Promise<ExampleScores> {
    return this.grader.scores(open);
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
      stamp: JSON.stringify([this.serials.get(loaded), status, layers, (await waitingProject(loaded))?.hash]),
      activity: {
        entries: await this.audit.newest(MOST_ACTIVITY),
        lastFired: entries.flatMap(({ list, id, lastFired }) => (lastFired ? [{ list, id, lastFired }] : [])),
      },
    };
  }

  /** Gives trust to exactly what the user was shown. */
  async trust(place: RuleFilePlace, hash: string): Promise<void> {
    const loaded = await this.store.load((await layersAround(place)).root);
    if (loaded.files.some(({ parses }) => !parses))
      throw new InputError("Nothing was trusted, because a rule file is not valid JSON.");
    const rules = projectRulesOf(loaded);
    if (!rules || (await waitingProject(loaded))?.hash !== hash)
      throw new InputError(
        "Nothing was trusted, because the project changed in the meantime. Read it again.",
      );
    await recordTrust(this.configDir, rules);
  }

  /** Whether the file is a project's, and nothing in that project waits for trust. */
  async isTrustedProjectFile(place: RuleFilePlace): Promise<boolean> {
    const { root, layer } = await layersAround(place);
    return (layer === "project" || layer === "local") && (await this.store.load(root)).isTrusted;
  }

  /** For what the user has just saved in a project that was trusted until then. */
  async trustSavedFile(place: RuleFilePlace): Promise<void> {
    const waiting = await waitingProject(await this.store.load((await layersAround(place)).root));
    if (waiting) await this.trust(place, waiting.hash);
  }

  async replay(
    open: OpenRuleFile,
    changes: readonly Change[],
    since: Date | undefined,
    onProgress: (share: number) => void,
  ): Promise<ReplayReport> {
    const { signal } = (this.replaying = new AbortController());
    const { rules } = await configOf({ ...open, text: withChanges(open.text, changes) });
    const transcripts = await findTranscripts(claudeTranscripts.folder(this.configDir)).catch(() => []);
    return replay(rules, transcripts, { format: claudeTranscripts, since, signal, onProgress });
  }

  cancelReplay(): void {
    this.replaying?.abort();
  }
}

export function editFor(text: string, changes: readonly Change[]): Edit {
  return editBetween(text, withChanges(text, changes));
}
