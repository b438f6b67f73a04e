import type { Installer } from "./adapter";
import { claudeInstaller } from "./claude/installer";
import { hermesInstaller } from "./hermes/installer";

export const INSTALLERS: readonly Installer[] = [claudeInstaller, hermesInstaller];
