import { append } from "./append";
import type { Check } from "./check";
import { citation } from "./citation";
import { claims } from "./claims";
import { decisionPrompt } from "./decision-prompt";
import { emDash } from "./em-dash";
import { emoji } from "./emoji";
import { judge } from "./judge";
import { language } from "./language";
import { lightFormat } from "./light-format";
import { links } from "./links";
import { maxWords } from "./max-words";
import { pii } from "./pii";
import { pleasantries } from "./pleasantries";
import { references } from "./references";
import { regex } from "./regex";
import { relativeTime } from "./relative-time";
import { secrets } from "./secrets";
import { speculation } from "./speculation";
import { spelling } from "./spelling";
import { words } from "./words";

export const CHECKS: readonly Check[] = [
  words,
  regex,
  secrets,
  pii,
  spelling,
  pleasantries,
  emoji,
  emDash,
  lightFormat,
  relativeTime,
  maxWords,
  decisionPrompt,
  citation,
  speculation,
  claims,
  references,
  links,
  language,
  append,
  judge,
];

export function checkNamed(name: unknown): Check | undefined {
  return CHECKS.find((check) => check.name === name);
}
