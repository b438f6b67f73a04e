import { append } from "./append";
import type { Check } from "./check";
import { citation } from "./citation";
import { decisionPrompt } from "./decision-prompt";
import { judge } from "./judge";
import { language } from "./language";
import { links } from "./links";
import { maxWords } from "./max-words";
import { pii } from "./pii";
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
  relativeTime,
  maxWords,
  decisionPrompt,
  citation,
  speculation,
  links,
  language,
  append,
  judge,
];

export function checkNamed(name: unknown): Check | undefined {
  return CHECKS.find((check) => check.name === name);
}
