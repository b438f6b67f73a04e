import uFuzzy from "@leeoniya/ufuzzy";
import { once } from "../engine/once";
import { ENGLISH_WORDS, SHARED_WORDS } from "../engine/text/function-words";
import { holdsSecret } from "./history-secrets";
import { Vocabulary } from "./vocabulary";

/** A prompt that the user has sent before. */
export interface PastPrompt {
  /** With what was pasted into it. */
  readonly text: string;
  readonly project: string;
  readonly time: number;
}

/** Only the start of a prompt is searched, since the rest is mostly pasted. */
const SEARCHED_LENGTH = 400;
const SHORTEST_PREFIX = 6;
const MOST_RANKED = 1000;
const MOST_LEARNED = 5000;
/** All that Tab would add has to be on screen. */
const LONGEST_OFFER = { characters: 400, lines: 4 };

const fuzzy = once(
  () =>
    new uFuzzy({
      unicode: true,
      interSplit: "[^\\p{L}\\d']+",
      intraSplit: "\\p{Ll}\\p{Lu}",
      intraBound: "\\p{L}\\d|\\d\\p{L}|\\p{Ll}\\p{Lu}",
      intraChars: "[\\p{L}\\d']",
      intraContr: "'\\p{L}{1,2}\\b",
      // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- Its enum exists only as a type.
      intraMode: 1, // One slip in each word.
    }),
);

const wordsOf = (text: string): string[] => text.match(/\S+/g) ?? [];

/** The user's earlier prompts, newest first. */
export class History {
  private readonly prompts: readonly PastPrompt[];
  private readonly starts: string[];
  private words?: Vocabulary;
  private followers?: Map<string, Map<string, number>>;

  constructor(private readonly oldestFirst: readonly PastPrompt[]) {
    const seen = new Set<string>();
    this.prompts = oldestFirst.toReversed().filter(({ text }) => !seen.has(text) && seen.add(text));
    this.starts = this.prompts.map(({ text }) => text.slice(0, SEARCHED_LENGTH));
  }

  /** The best matches, with words in any order and one slip in each. With no query, the newest prompts. */
  search(query: string, limit: number): PastPrompt[] {
    if (query.trim() === "") return this.prompts.slice(0, limit);
    const [matches, info, order] = fuzzy().search(this.starts, query.slice(0, 100), 3, MOST_RANKED);
    const ranked = info ? order.map((i) => info.idx[i] ?? 0) : (matches ?? []);
    return ranked.slice(0, limit).flatMap((i) => this.prompts[i] ?? []);
  }

  /** What followed this input in an earlier prompt. This project's prompts go first. */
  continuation(input: string, project: string): string | undefined {
    if (input.trim().length < SHORTEST_PREFIX || isFinished(input)) return undefined;
    const typed = input.toLowerCase();
    const matches = this.prompts.filter(
      ({ text }) => text.length > input.length && text.slice(0, input.length).toLowerCase() === typed,
    );
    const match = [...matches.filter((each) => each.project === project), ...matches].find(isSafeToOffer);
    const rest = match?.text.slice(input.length).trimEnd();
    return [rest, rest?.split(/\r?\n/)[0]].find((text) => text && fitsOnScreen(text));
  }

  /** An earlier prompt that has all the input's words, if those are a few keywords and not a sentence. */
  recall(input: string): string | undefined {
    const isKeywords =
      /^\p{L}{2,}(?: \p{L}{2,}){1,3}$/u.test(input) &&
      !wordsOf(input.toLowerCase()).some((word) => ENGLISH_WORDS.has(word) || SHARED_WORDS.has(word));
    if (!isKeywords || input.length < 8) return undefined;
    return this.search(input, 3).find(
      (match) => match.text.length > input.length && fitsOnScreen(match.text) && isSafeToOffer(match),
    )?.text;
  }

  /** The words that the user has typed before. */
  vocabulary(): Vocabulary {
    const latest = (): string[] =>
      this.oldestFirst.slice(-MOST_LEARNED).map(({ text }) => text.slice(0, 5 * SEARCHED_LENGTH));
    return (this.words ??= new Vocabulary(latest()));
  }

  /** The rest of the word being typed, or the next word, if the user has written it at least twice there. */
  prediction(input: string): string | undefined {
    if (isFinished(input)) return undefined;
    const words = wordsOf(input.slice(-200).toLowerCase());
    const last = words.at(-1) ?? "";
    if (/\s$/.test(input)) return this.likeliest(words, "");
    return (
      this.likeliest(words.slice(0, -1), last)?.slice(last.length) ??
      this.likeliest(words, "")?.replace(/^/, " ")
    );
  }

  private likeliest(before: readonly string[], start: string): string | undefined {
    this.followers ??= countFollowers(this.oldestFirst);
    const candidates = [2, 1]
      .filter((n) => before.length >= n)
      .flatMap((n) =>
        [...(this.followers?.get(before.slice(-n).join(" ")) ?? [])].sort((a, b) => b[1] - a[1]),
      );
    const [word] =
      candidates.find(([each, count]) => count >= 2 && each.toLowerCase().startsWith(start)) ?? [];
    return word && word.length > start.length ? word : undefined;
  }
}

/** A key that was pasted once should not turn up on a screen uninvited. */
function isSafeToOffer({ text }: PastPrompt): boolean {
  return !holdsSecret(text);
}

function isFinished(input: string): boolean {
  return /[.?!]\s*$/.test(input.slice(-20));
}

function fitsOnScreen(text: string): boolean {
  return text.length <= LONGEST_OFFER.characters && text.split("\n").length <= LONGEST_OFFER.lines;
}

function countFollowers(prompts: readonly PastPrompt[]): Map<string, Map<string, number>> {
  const followers = new Map<string, Map<string, number>>();
  for (const { text } of prompts.slice(-MOST_LEARNED)) {
    const start = text.slice(0, SEARCHED_LENGTH);
    const words = holdsSecret(start) ? [] : wordsOf(start);
    for (const [i, written] of words.entries()) {
      const [, word] = /^([\p{L}'-]{1,24})[.,;:?!]?$/u.exec(written) ?? [];
      if (!word) continue;
      for (const n of [1, 2].filter((each) => each <= i)) {
        const context = words
          .slice(i - n, i)
          .join(" ")
          .toLowerCase();
        const counts = followers.get(context) ?? new Map<string, number>();
        followers.set(context, counts.set(word, (counts.get(word) ?? 0) + 1));
      }
    }
  }
  return followers;
}
