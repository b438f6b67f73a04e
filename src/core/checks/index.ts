import type { Check } from "./check";
import { regex } from "./regex";
import { secrets } from "./secrets";
import { words } from "./words";

export const CHECKS: readonly Check[] = [words, regex, secrets];

export function checkNamed(name: unknown): Check | undefined {
  return CHECKS.find((check) => check.name === name);
}
