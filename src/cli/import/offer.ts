import { basename, resolve } from "pathe";
import { ADAPTERS } from "../../agents";
import { projectRootOf } from "../../agents/claude/install/projects";
import { InputError } from "../../engine/limits";
import { describeSample } from "../../engine/replay/wording";
import { counted } from "../../engine/text/counted";
import { oneLine, quote } from "../../engine/text/quote";
import { correctionsToOffer, type PlacedCorrection } from "../../runtime/instructions/corrections";
import { findInstructionFiles } from "../../runtime/instructions/files";
import {
  describeHistory,
  type InstructionHistory,
  scoreInstructions,
} from "../../runtime/instructions/history";
import { type ListedInstruction, listInstructions } from "../../runtime/instructions/listing";
import { enforceInstructions, saveProposal } from "../../runtime/instructions/save";
import { describeProposal, headline } from "../../runtime/instructions/wording";
import { userRuleFile } from "../../runtime/protocol/places";
import { askUser, isYes } from "../question";
import { print, showStatus, tell } from "../terminal";
import { placeOf, shortName } from "./account";

/** After this long, the counts say "at least". */
const COUNTING_MS = 20_000;
const SAMPLES_SHOWN = 2;

type Offer = ListedInstruction | PlacedCorrection;
const isInstruction = (offer: Offer): offer is ListedInstruction => "path" in offer;

/** What `init` was asked for. */
export interface OfferOptions {
  readonly configDir: string;
  /** The file that `init` wrote or found. If it is a project's, the user's own instructions are left out. */
  readonly ruleFile: string;
  readonly yes?: boolean;
}

/** Shows the instructions and corrections that rules can enforce, with their counts, and saves those that the user accepts. */
export async function offerRules(options: OfferOptions): Promise<void> {
  const { configDir, ruleFile } = options;
  const ownFile = userRuleFile(resolve(configDir));
  const isWanted = (each: { ruleFile: string }): boolean => ruleFile === ownFile || each.ruleFile !== ownFile;
  const files = (await findInstructionFiles(configDir, resolve())).filter(isWanted);
  const instructions = (
    await Promise.all(files.map((file) => listInstructions(file).catch(skipUnreadable)))
  ).flat();
  const open = instructions.filter(({ status, isEnforced }) => status === "enforceable" && !isEnforced);
  const typed = (await correctionsBeside(open, configDir)).filter(isWanted);

  const onProgress = (share: number): void =>
    showStatus(`Counting in your past sessions: ${Math.round(share * 100)}%`);
  const history = await scoreInstructions(open, {
    adapters: ADAPTERS,
    configDir,
    onProgress,
    signal: AbortSignal.timeout(COUNTING_MS),
  });
  showStatus("");
  const offers = [...open, ...typed];
  if (offers.length > 0)
    print(["", ...offers.flatMap((offer, i) => describeOffer(offer, i + 1, history)), ""].join("\n"));
  if (files.length > 0) {
    const enforced = instructions.filter(
      ({ status, isEnforced }) => status === "enforceable" && isEnforced,
    ).length;
    const names = files.map(({ path }) => oneLine(basename(path)));
    const parts = [
      headline(names, instructions),
      enforced > 0 && `${counted(enforced, "is", "are")} on already.`,
      open.length > 0 && describeHistory(history),
    ];
    print(parts.filter(Boolean).join(" "));
  }
  if (offers.length > 0) await save(options.yes ? offers : await choose(offers), configDir);
}

function skipUnreadable(error: unknown): ListedInstruction[] {
  if (!(error instanceof InputError)) throw error;
  tell(error.message);
  return [];
}

/** Those that no instruction covers. */
async function correctionsBeside(
  open: readonly ListedInstruction[],
  configDir: string,
): Promise<PlacedCorrection[]> {
  const options = { adapters: ADAPTERS, configDir, signal: AbortSignal.timeout(COUNTING_MS) };
  const offered = new Set(open.flatMap(({ proposal }) => describeProposal(proposal)));
  const corrections = await correctionsToOffer(projectRootOf(resolve(), configDir), options);
  return corrections.filter(
    ({ proposal }) => !describeProposal(proposal).every((sentence) => offered.has(sentence)),
  );
}

function describeOffer(offer: Offer, number: number, { scores, isPartial }: InstructionHistory): string[] {
  const { broken = 0, samples = [] } = scores.get(offer) ?? {};
  const count = `Broken ${isPartial ? "at least " : ""}${counted(broken, "time")}${samples.length > 0 ? ", as in:" : "."}`;
  const details = [
    ...describeProposal(offer.proposal).map((sentence) => `${oneLine(sentence)}.`),
    ...(isInstruction(offer) && offer.note ? [oneLine(offer.note)] : []),
    ...(broken > 0 ? [count] : []),
    ...samples.slice(0, SAMPLES_SHOWN).map((sample) => `  ${describeSample(sample)}`),
  ];
  const title = isInstruction(offer)
    ? `${oneLine(offer.text)} (${placeOf(offer)})`
    : `You typed this ${offer.times} times: ${quote(offer.wordings[0] ?? "")}`;
  return [`${String(number).padStart(3)}. ${title}`, ...details.map((line) => `     ${line}`)];
}

async function choose(offers: readonly Offer[]): Promise<readonly Offer[]> {
  const them = offers.length === 1 ? "it" : "them";
  for (;;) {
    const answer = await askUser(
      `Turn ${them} on? [y/N${offers.length > 1 ? ", or the numbers of some" : ""}]`,
    );
    if (isYes(answer)) return offers;
    if (!answer || /^no?$/i.test(answer)) {
      print(`Nothing was turned on. "copydesk init --yes" turns ${them} on.`);
      return [];
    }
    const chosen = answer.split(/[\s,]+/).map((number) => offers[Number(number) - 1]);
    if (chosen.every((offer) => offer !== undefined)) return chosen;
    tell(`Type y, n, or numbers from 1 to ${offers.length}.`);
  }
}

async function save(chosen: readonly Offer[], configDir: string): Promise<void> {
  const saved = await enforceInstructions(configDir, chosen.filter(isInstruction));
  for (const { ruleFile, proposal } of chosen.filter((offer) => !isInstruction(offer)))
    saved.push(await saveProposal(configDir, ruleFile, proposal));
  if (saved.length === 0) return;
  const files = [...new Set(saved.map(({ ruleFile }) => shortName(ruleFile)))];
  print(`Turned on ${new Set(chosen).size}, in ${files.join(" and ")}.`);
  if (saved.some(({ needsTrust }) => needsTrust))
    print(
      'This project has other rules that wait for your trust, and these wait with them. Run "copydesk trust".',
    );
}
