const INSTRUCTION_FILE = new RegExp(
  [
    String.raw`(?:CLAUDE|AGENTS?|GEMINI)(?:\.local|\.override)?\.md`,
    String.raw`\.cursorrules`,
    String.raw`copilot-instructions\.md`,
    String.raw`[^/]+\.instructions\.md`,
    String.raw`\.claude/rules/.+\.md`,
    String.raw`\.cursor/rules/.+\.mdc?`,
  ]
    .map((name) => `(?:^|/)${name}$`)
    .join("|"),
  "i",
);

/** Whether a path names CLAUDE.md or one of its kin. */
export function isInstructionFile(path: string): boolean {
  return INSTRUCTION_FILE.test(path.replaceAll("\\", "/"));
}
