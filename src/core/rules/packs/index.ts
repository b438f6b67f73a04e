import absoluteTime from "./absolute-time.json";
import evidence from "./evidence.json";
import picker from "./picker.json";
import pii from "./pii.json";
import plainSpeech from "./plain-speech.json";
import safeShell from "./safe-shell.json";
import screenShare from "./screen-share.json";
import secrets from "./secrets.json";
import ukSpelling from "./uk-spelling.json";
import usSpelling from "./us-spelling.json";

/** A pack is a rule file. Its rules' ids are public, so that users can change or switch off one of them. */
const PACKS: Readonly<Record<string, object>> = {
  secrets,
  pii,
  "plain-speech": plainSpeech,
  "us-spelling": usSpelling,
  "uk-spelling": ukSpelling,
  "absolute-time": absoluteTime,
  evidence,
  picker,
  "safe-shell": safeShell,
  "screen-share": screenShare,
};

export const PACK_NAMES = Object.keys(PACKS);

export function packText(name: string): string {
  return JSON.stringify(PACKS[name]);
}
