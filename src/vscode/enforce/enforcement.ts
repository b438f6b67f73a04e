import { ADAPTERS } from "../../agents";
import { projectRootOf } from "../../agents/claude/install/projects";
import { joinProposals } from "../../config/import/instructions/instruction";
import { InputError, messageOf } from "../../engine/limits";
import { correctionsToOffer } from "../../runtime/instructions/corrections";
import { findInstructionFiles, instructionFileAt, withImports } from "../../runtime/instructions/files";
import { describeHistory, scoreInstructions } from "../../runtime/instructions/history";
import { enforceInstructions, type SavedRules, saveProposal } from "../../runtime/instructions/save";
import { JUDGE_COST } from "../../runtime/instructions/wording";
import { comparable } from "../../runtime/protocol/places";
import type { History, InstructionList } from "./messages";
import { correctionOffer, headlineOf, instructionOffer, type Offer, rowScores } from "./offers";
import { type AssessedInstruction, Assessor } from "./states";

/** Whose instructions to list. */
export interface ListRequest {
  readonly folder?: string;
  /** A file to list even if it does not apply in that folder. */
  readonly file?: string;
  /** The text of each file that has unsaved changes, by its comparable path. */
  readonly unsaved: Readonly<Record<string, string>>;
}

/** Where a row comes from, and where it would be saved. */
export interface RowPlace {
  readonly ruleFile: string;
  readonly path?: string;
  readonly line?: number;
}

/** The list of "Enforce My CLAUDE.md", in a worker. It saves only what it has listed. */
export class Enforcement {
  private readonly assessor: Assessor;
  private folder?: string;
  private offers: Offer[] = [];
  private corrections: Offer[] = [];
  private counting = new AbortController();

  constructor(private readonly configDir: string) {
    this.assessor = new Assessor(configDir);
  }

  async list({ folder, file, unsaved }: ListRequest): Promise<InstructionList> {
    const found = await findInstructionFiles(this.configDir, folder);
    const files = file ? await withImports([...found, instructionFileAt(file, this.configDir)]) : found;
    const [instructions, problems]: [AssessedInstruction[], string[]] = [[], []];
    for (const each of files) {
      await this.assessor.assess(each, unsaved[comparable(each.path)]).then(
        (assessed) => instructions.push(...assessed),
        (error: unknown) => problems.push(messageOf(error)),
      );
    }
    const distinct = withoutCopies(instructions);
    this.folder = folder;
    this.offers = distinct.map((each) => instructionOffer(each, folder));
    const paths = files.map(({ path }) => path);
    return {
      headline: paths.length > 0 ? headlineOf(paths, distinct) : undefined,
      rows: [...this.offers, ...this.corrections].map(({ row }) => row),
      problems,
      judgeCost: JUDGE_COST,
    };
  }

  /** Reads past sessions: for how often each instruction was broken, and then for corrections, which the next list has. */
  async count(onProgress: (share: number) => void): Promise<History> {
    this.stopCounting();
    const { signal } = (this.counting = new AbortController());
    const options = { adapters: ADAPTERS, configDir: this.configDir, signal };
    const enforceable = this.offers.filter(({ instruction }) => instruction?.status === "enforceable");
    const history = await scoreInstructions(enforceable, {
      ...options,
      onProgress: (share) => onProgress(share * 0.8),
    });
    const corrections = await this.findCorrections(signal);
    const ofCorrections = await scoreInstructions(corrections, options);
    if (this.counting.signal === signal) this.corrections = corrections;

    const scores = { ...rowScores(enforceable, history), ...rowScores(corrections, ofCorrections) };
    const summary = enforceable.length > 0 ? describeHistory(history) : "";
    return { summary, scores, isPartial: history.isPartial || ofCorrections.isPartial };
  }

  stopCounting(): void {
    this.counting.abort();
  }

  placesOf(keys: readonly string[]): RowPlace[] {
    return this.chosen(keys).map(({ ruleFile, instruction }) => ({
      ruleFile,
      path: instruction?.path,
      line: instruction?.line,
    }));
  }

  async enforce(keys: readonly string[]): Promise<SavedRules[]> {
    const chosen = this.chosen(keys);
    const saved = await enforceInstructions(
      this.configDir,
      chosen.flatMap(({ instruction }) => instruction ?? []),
    );
    const corrections = chosen.filter(({ instruction }) => !instruction);
    for (const ruleFile of new Set(corrections.map((each) => each.ruleFile))) {
      const proposals = corrections
        .filter((each) => each.ruleFile === ruleFile)
        .map(({ proposal }) => proposal);
      saved.push(await saveProposal(this.configDir, ruleFile, joinProposals(proposals)));
    }
    this.corrections = this.corrections.filter((each) => !chosen.includes(each));
    return saved;
  }

  private chosen(keys: readonly string[]): Offer[] {
    const wanted = new Set(keys);
    const offers = [...this.offers, ...this.corrections].filter(({ row }) => wanted.has(row.key));
    if (offers.length < wanted.size)
      throw new InputError(
        "The instructions changed in the meantime, so nothing was saved. Read the list again.",
      );
    return offers;
  }

  /** Those that no instruction covers. */
  private async findCorrections(signal: AbortSignal): Promise<Offer[]> {
    const { configDir, folder } = this;
    const root = folder && projectRootOf(folder, configDir);
    const corrections = await correctionsToOffer(root, { adapters: ADAPTERS, configDir, signal });
    const offers = corrections.map((each) => correctionOffer(each, folder));
    const listed = new Set(this.offers.flatMap(({ row }) => row.effects));
    return offers.filter(({ row }) => !row.effects.every((effect) => listed.has(effect)));
  }
}

/** The first of each, unless a later one stands where an old rule was made from. */
function withoutCopies(instructions: readonly AssessedInstruction[]): AssessedInstruction[] {
  const byKey = new Map<string, AssessedInstruction>();
  for (const each of instructions) if (!byKey.has(each.key) || each.hasChanged) byKey.set(each.key, each);
  return [...byKey.values()];
}
