import { messageOf } from "../../../engine/limits";
import type { SlashCommand } from "../../../runtime/protocol/slash-command";
import type { CommandResult, CommandRun } from "./api";
import type { Session } from "./session";

// `/copydesk`. It is a command of the client, which no tool or skill can run, and the model reads none of its output.

export const COMMAND_NAME = "copydesk";

const USAGE = [
  "/copydesk            what is on, and what has fired",
  "/copydesk why        what was changed in the last reply",
  "/copydesk pause      turn the rules off for this session",
  "/copydesk resume     turn them on again",
  "/copydesk trust      see what this project wants, and trust it",
  "/copydesk add WORDS  make a rule, such as: add never use yarn",
];
const NO = "No";

/** Never rejects. */
export async function registerCommand(session: Session): Promise<void> {
  try {
    await session.client.registerCommand({
      name: COMMAND_NAME,
      description: "Show, explain, pause or add to your Copydesk rules",
      argumentHint: "[why | pause | resume | trust | add WORDS]",
      // The model would read an answer that is printed as text during a turn.
      ...((await session.showsNotices()) && { immediate: true }),
    });
  } catch (error) {
    session.tell([`/copydesk is not available (${messageOf(error)}).`]);
  }
}

/** A command that prints nothing leaves no row in the conversation, so the answer is shown as notices where it can be. */
export async function onSlashCommand(session: Session, run: CommandRun): Promise<CommandResult> {
  const lines = await answer(session, run).catch((error: unknown) => [
    `Copydesk could not answer (${messageOf(error)}). Run "copydesk doctor" in a terminal.`,
  ]);
  if (!(await session.showsNotices())) return { text: lines.join("\n"), isTextDisplayOnly: true };
  session.tell(lines);
  return {};
}

export function isCommandEcho(text: string): boolean {
  return text.startsWith(`<command-name>/${COMMAND_NAME}</command-name>`);
}

async function answer(session: Session, { args, origin }: CommandRun): Promise<readonly string[]> {
  if (!(await isFromUser(session, origin.kind))) return ["Only the user can run /copydesk."];
  await session.subscribe();
  if (session.memory.isConnected === false)
    return ['Copydesk is not connected to this project. Run "copydesk connect" in a terminal.'];

  const [, word = "", words = ""] = /^(\S*)\s*(.*)$/s.exec(args.trim()) ?? [];
  const name = word.toLowerCase() || "status";
  if (name === "add" && words !== "") return converse(session, { name, words });
  if (words !== "") return USAGE;
  switch (name) {
    case "status":
    case "trust":
      return converse(session, { name });
    case "why":
      return converse(session, { name, reply: session.memory.reply?.known });
    case "pause":
    case "resume":
      return setPaused(session, name);
    default:
      return USAGE;
  }
}

/** `sdk` is the user in an editor's panel or a script, unless the model has started this client from its shell. */
async function isFromUser({ client }: Session, origin: string): Promise<boolean> {
  return origin === "composer" || origin === "bridge" || (origin === "sdk" && !(await client.isNested()));
}

/** Sends a command, and asks the user whatever the host wants asked. It gives the last lines to show. */
async function converse(session: Session, command: SlashCommand): Promise<readonly string[]> {
  const { lines, question } = await session.command(command);
  if (!question) return lines;
  const showsNotices = await session.showsNotices();
  if (showsNotices) session.tell(lines);
  const unseen = showsNotices ? [] : lines;
  const options = [...question.choices.map(({ label }) => label), NO];
  // It rejects after Esc, and in `claude -p`.
  const chosen = await session.client.ui
    .ask([...unseen, question.text].join("\n"), { header: "Copydesk", options })
    .catch(() => undefined);
  const choice = question.choices.find(({ label }) => label === chosen);
  if (!choice) return [...unseen, question.declined];
  const result = await converse(session, choice.command);
  await session.subscribe();
  return result;
}

async function setPaused(session: Session, name: "pause" | "resume"): Promise<readonly string[]> {
  const { memory } = session;
  if (name === "resume" && memory.pausedSession === undefined) return ["Copydesk is not paused."];
  // If no host answers, nothing changes, and the user is told.
  const { lines } = await session.command({ name });
  memory.pausedSession = name === "pause" ? await session.id() : undefined;
  await session.subscribe();
  session.showStatus(undefined);
  return lines;
}
