import plainSpeech from "./plain-speech.json";
import secrets from "./secrets.json";

/** A pack is a rule file. Its rules' ids are public, so that users can change or switch off one of them. */
const PACKS: Readonly<Record<string, object>> = { secrets, "plain-speech": plainSpeech };

export const PACK_NAMES = Object.keys(PACKS);

export function packText(name: string): string {
  return JSON.stringify(PACKS[name]);
}
