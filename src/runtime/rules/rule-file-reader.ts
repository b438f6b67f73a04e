import { lstatSync, statSync } from "node:fs";
import { basename, dirname, normalize } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { looksLikeRuleFile, parseRuleFile, type RuleFile, unreadableRuleFile } from "../../config/rule-file";
import type { Origin } from "../../engine/deadline";
import { InputError, LIMITS, messageOf } from "../../engine/limits";
import { LOCAL_RULE_FILE, RULE_FILE } from "../protocol/places";
import type { State } from "../storage/state";
import { readTextFile } from "../text-input";

/** A file that is broken and this new may be in the middle of a save, and is read again. */
const SAVE = { lastsMs: 500, readAgainMs: 20, mostReads: 10 };

const RULE_FILE_NAMES = [RULE_FILE, LOCAL_RULE_FILE];

/** A rule file on disk. */
export interface ReadRuleFile extends RuleFile {
  /** A project's link may lead to any of the user's files, so its text is never stored. */
  readonly isProjectLink?: boolean;
  /** It has no rules because its bytes gave no text, or it has its last good ones. */
  readonly fallback?: "unreadable" | "last-good";
}

/** Reads rule files, and parses one only when its text has changed. A file that is broken or empty keeps its last good rules. */
export class RuleFileReader {
  private readonly parsed = new Map<string, { readonly key: string; readonly file: ReadRuleFile }>();
  private readonly lastGoodOfLinks = new Map<string, string>();

  /** Without `state` nothing is written, and there are no last good rules. */
  constructor(private readonly state?: State) {}

  async read(location: string, origin: Origin): Promise<ReadRuleFile> {
    const path = normalize(location);
    const isProjectLink =
      origin === "project" &&
      [path, dirname(path)].some((each) => lstatSync(each, { throwIfNoEntry: false })?.isSymbolicLink());
    let current = await this.readOnce(path, origin, isProjectLink);
    if (isGood(current)) return current;

    const lastGood = isProjectLink
      ? this.lastGoodOfLinks.get(path)
      : await this.state?.get("last-good", path);
    if (lastGood !== undefined)
      return this.cached(
        `${origin} ${path} with its last good rules`,
        JSON.stringify([current.problems, lastGood]),
        () => ({ ...withLastGood(current, lastGood), isProjectLink, fallback: "last-good" }),
      );
    for (let reads = 1; reads < SAVE.mostReads && !isGood(current) && isBeingSaved(path); reads++) {
      await sleep(SAVE.readAgainMs);
      current = await this.readOnce(path, origin, isProjectLink);
    }
    return current;
  }

  private async readOnce(path: string, origin: Origin, isProjectLink: boolean): Promise<ReadRuleFile> {
    let text: string;
    try {
      // A pipe or a device would keep the reader waiting.
      if (!statSync(path).isFile()) throw new InputError(`${path} is not a regular file.`);
      text = await readTextFile(path, LIMITS.ruleFile);
    } catch (error) {
      return { ...unreadableRuleFile(path, messageOf(error), origin), fallback: "unreadable" };
    }
    const slot = `${origin} ${path}`;
    const known = this.parsed.get(slot)?.file;
    const file = this.cached(slot, text, () => ({ ...parseRuleFile(path, text, origin), isProjectLink }));
    // An `extends` may name any JSON file, and only a rule file's text is stored.
    if (
      file !== known &&
      isGood(file) &&
      (RULE_FILE_NAMES.includes(basename(path)) || looksLikeRuleFile(file))
    ) {
      if (isProjectLink) this.lastGoodOfLinks.set(path, text);
      else if ((await this.state?.get("last-good", path)) !== text)
        await this.state?.set("last-good", path, text);
    }
    return file;
  }

  /** The same object for as long as the key is the same, so that callers can compare by identity. */
  private cached(slot: string, key: string, make: () => ReadRuleFile): ReadRuleFile {
    const known = this.parsed.get(slot);
    const file = known?.key === key ? known.file : make();
    this.parsed.set(slot, { key, file });
    return file;
  }
}

/** A file with no object in it parses, but every save in place passes through that state. */
function isGood({ parses, text }: RuleFile): boolean {
  return parses && text !== undefined;
}

function isBeingSaved(path: string): boolean {
  const file = statSync(path, { throwIfNoEntry: false });
  return file?.isFile() === true && Math.abs(Date.now() - file.mtimeMs) < SAVE.lastsMs;
}

function withLastGood(current: RuleFile, lastGood: string): RuleFile {
  const { path, origin, problems } = current.parses
    ? unreadableRuleFile(
        current.path,
        "The file is empty. To switch all its rules off, write {} in it.",
        current.origin,
      )
    : current;
  const explained = problems.map((problem) => ({
    ...problem,
    message: `${problem.message} Until then, the file's last good rules apply.`,
  }));
  return { ...parseRuleFile(path, lastGood, origin), parses: false, problems: explained };
}
