import absoluteTime from "./absolute-time.json";
import evidence from "./evidence.json";
import honestWork from "./honest-work.json";
import lightFormat from "./light-format.json";
import noAttribution from "./no-attribution.json";
import noEmDash from "./no-em-dash.json";
import noEmoji from "./no-emoji.json";
import picker from "./picker.json";
import pii from "./pii.json";
import plainSpeech from "./plain-speech.json";
import safeShell from "./safe-shell.json";
import screenShare from "./screen-share.json";
import secrets from "./secrets.json";
import ukSpelling from "./uk-spelling.json";
import usSpelling from "./us-spelling.json";

/** A pack is a rule file. Its rules' ids are public, so that users can change or switch off one of them. */
const PACKS: Readonly<Record<string, [file: object, description: string]>> = {
  secrets: [secrets, "Masks keys and passwords in replies, prompts and the output of tools."],
  pii: [pii, "Masks email addresses, phone numbers and account numbers."],
  "plain-speech": [
    plainSpeech,
    "Deletes praise, apologies, closing offers and filler, and prefers short words.",
  ],
  "no-emoji": [noEmoji, "Deletes emoji. One that reports a status becomes a word."],
  "no-em-dash": [noEmDash, "Replaces em dashes with the punctuation that the grammar needs."],
  "light-format": [lightFormat, "Removes headings and bold lead-ins from short replies."],
  "no-attribution": [noAttribution, "Keeps an agent's credit out of commits and pull requests."],
  "us-spelling": [usSpelling, "Writes US spelling."],
  "uk-spelling": [ukSpelling, "Writes British spelling."],
  "absolute-time": [absoluteTime, "Asks for dates in place of “yesterday” and “3 days ago”."],
  evidence: [evidence, "Asks for a source for each claim, and for guesses to be marked."],
  "honest-work": [
    honestWork,
    "Holds claims and references against the session, and asks before a test is weakened.",
  ],
  picker: [picker, "Turns a closing “X or Y?” into Claude Code's question picker."],
  "safe-shell": [safeShell, "Stops shell commands that are hard to undo, such as a forced push."],
  "screen-share": [screenShare, "Masks keys and personal data on the screen alone."],
};

export const PACK_NAMES = Object.keys(PACKS);

export function packText(name: string): string {
  return JSON.stringify(PACKS[name]?.[0]);
}

export function packDescription(name: string): string {
  return PACKS[name]?.[1] ?? "";
}
