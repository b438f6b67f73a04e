// The client reads a mod's source for the names of its variables, so `mod/client.ts` spells these out again.

/** The mod sets this to its session's id. The bridge stays silent for that session. */
export const MOD_SESSION_VARIABLE = "COPYDESK_MOD_SESSION";

/** `doctor` sets this to a folder. A route that works writes a file of its name there, and does nothing else. */
export const PROOF_VARIABLE = "COPYDESK_PROOF";

/** `CLAUDE_CODE_ENTRYPOINT` in Anthropic's VS Code panel, which is reported not to show notices. */
export const PANEL_ENTRYPOINT = "claude-vscode";
