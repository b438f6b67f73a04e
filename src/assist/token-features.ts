import vocabulary from "gpt-tokenizer/bpeRanks/o200k_base";

export const VOCABULARY_SIZE = vocabulary.length;

const SCRIPTS = `Latin Han Hiragana Katakana Hangul Cyrillic Greek Arabic Hebrew Devanagari Bengali Gurmukhi
  Gujarati Tamil Telugu Kannada Malayalam Sinhala Thai Khmer Myanmar Georgian Armenian`
  .split(/\s+/)
  .map((name) => ({ name, pattern: new RegExp(`\\p{sc=${name}}`, "u") }));

const RANK_BANDS = [1000, 3000, 6000, 12_000, 25_000, 50_000, 100_000, 150_000, Infinity];

/** The traits of an `o200k_base` token. Their fitted weights add up to what it costs in Claude's tokens. */
export function featuresOf(rank: number): string[] {
  const token = vocabulary[rank] ?? [];
  if (typeof token !== "string") return ["token", ...byteFeatures(token)];
  const band = RANK_BANDS.findIndex((limit) => rank < limit);
  return ["token", `is ${token}`, ...textFeatures(token, band)];
}

/** For a token that is part of a character. */
function byteFeatures(bytes: readonly number[]): string[] {
  const leads = bytes.filter((byte) => byte >= 0xc0).map((byte) => `bytes lead ${byte.toString(16)}`);
  return ["bytes", `bytes length ${Math.min(bytes.length, 4)}`, ...leads];
}

function textFeatures(token: string, band: number): string[] {
  if (/[\p{L}\p{M}]/u.test(token)) return wordFeatures(token, band);
  if (/\d/.test(token)) return [`digits length ${token.length}`];
  if (token.trim() === "") return spaceFeatures(token);
  return punctuationFeatures(token, band);
}

function wordFeatures(token: string, band: number): string[] {
  const letters = token.replace(/^[^\p{L}\p{M}]/u, "");
  const lead = letters === token ? "bare" : token.startsWith(" ") ? "spaced" : "marked";
  const letterCase = !/\p{Lu}/u.test(letters) ? "lower" : /\p{Lu}{2}/u.test(letters) ? "upper" : "title";
  if (/^[A-Za-z']+$/.test(letters)) {
    const size = Math.min(Math.ceil(letters.length / 3), 4);
    return [
      `word ${lead} ${letterCase}`,
      `word ${letterCase} length ${Math.min(letters.length, 13)}`,
      `word ${lead} size ${size}`,
      `word ${lead} band ${band}`,
      `word band ${band} size ${size}`,
      `word ${letterCase} band ${band}`,
      `word ends ${letters.slice(-1).toLowerCase()}`,
      ...(lead === "marked" ? [`word after ${token.charAt(0)}`] : []),
    ];
  }
  const script = SCRIPTS.find(({ pattern }) => pattern.test(letters))?.name ?? "other";
  return [
    `script ${lead}`,
    `script ${letterCase}`,
    script,
    `${script} ${lead}`,
    `${script} band ${band}`,
    ...Array.from(letters).flatMap((letter) =>
      letter < "\x80"
        ? ["plain letter"]
        : [`letter of ${letter < "\u0800" ? 2 : 3} bytes`, `${script} letter`],
    ),
  ];
}

function spaceFeatures(token: string): string[] {
  const kind = token.includes("\n") ? "newline" : token.includes("\t") ? "tab" : "space";
  return [kind, `${kind} length ${Math.ceil(Math.log2(token.length))}`, ...wideCharacters(token)];
}

function punctuationFeatures(token: string, band: number): string[] {
  const marks = token.trim();
  const changes = marks.replace(/(.)\1+/gu, "$1").length;
  return [
    `marks ${token.startsWith(" ") ? "spaced" : "bare"} ${token.endsWith("\n") ? "newline" : "inline"}`,
    `marks changes ${Math.min(changes, 5)}`,
    `marks length ${Math.ceil(Math.log2(marks.length))}`,
    `marks band ${band}`,
    ...wideCharacters(token),
  ];
}

function wideCharacters(token: string): string[] {
  return Array.from(token.matchAll(/\P{ASCII}/gu), ([{ length }]) => `wide character ${length}`);
}
