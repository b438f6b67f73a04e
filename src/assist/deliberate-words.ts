import type { Document } from "../engine/document/document";
import { slice } from "../engine/text/range";
import { Vocabulary } from "./vocabulary";

const FEWEST_REPEATS = 3;
/** The prompt is about a spelling, as in "rename adress to address". */
const ABOUT_SPELLING = /\b(?:renam|typo|misspel|spel[lt]|replace|should (?:be|say|read)|instead of)/i;

/** What a prompt itself says about the words in it. */
export class DeliberateWords {
  private readonly inCode: Vocabulary;
  private readonly inProse: Vocabulary;
  private readonly isAboutSpelling: boolean;

  constructor({ source, reading, excluded, identifiers }: Document) {
    this.inCode = new Vocabulary([...excluded, ...identifiers].map((range) => slice(source, range)));
    this.inProse = new Vocabulary(reading.split(/\s+/));
    this.isAboutSpelling = ABOUT_SPELLING.test(reading);
  }

  /** The word is in the prompt's code or in a paste, or the prompt sets it against its right spelling. */
  isQuoted(typed: string, meant: string): boolean {
    const isContrasted = this.isAboutSpelling && this.inProse.count(meant) > 0;
    // "teh" is a slip wherever else it turns up.
    return typed.length > 3 && (this.inCode.count(typed) > 0 || isContrasted);
  }

  isRepeated(typed: string): boolean {
    return this.inCode.count(typed) > 0 || this.inProse.count(typed) >= FEWEST_REPEATS;
  }
}
