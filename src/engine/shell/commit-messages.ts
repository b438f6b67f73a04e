import { type Invocation, invocationsIn, subcommandStarts } from "./invocations";

interface MessageCommand {
  readonly program: string;
  readonly subcommand: RegExp;
  /** Each is a short flag and a long one. */
  readonly textFlags: readonly (readonly [string, string])[];
  readonly fileFlag: readonly [string, string];
}

const COMMANDS: readonly MessageCommand[] = [
  {
    program: "git",
    subcommand: /^(?:commit|merge|tag)\b/,
    textFlags: [["m", "message"]],
    fileFlag: ["F", "file"],
  },
  {
    program: "gh",
    subcommand: /^pr (?:create|new|edit|merge)\b/,
    textFlags: [
      ["t", "title"],
      ["t", "subject"],
      ["b", "body"],
    ],
    fileFlag: ["F", "body-file"],
  },
  {
    program: "glab",
    subcommand: /^mr (?:create|new|update)\b/,
    textFlags: [
      ["t", "title"],
      ["d", "description"],
    ],
    fileFlag: ["F", "description-file"],
  },
];

/** The commit and pull request messages that a shell line would write. */
export async function commitMessagesIn(
  line: string,
  readFile: (path: string) => Promise<string | undefined>,
): Promise<string[]> {
  const invocations = invocationsIn(line);
  const messages: string[] = [];
  for (const invocation of invocations) {
    for (const command of COMMANDS) {
      const args = argumentsFor(command, invocation);
      if (!args) continue;
      const texts = [...new Set(command.textFlags.flatMap((flag) => valuesOf(flag, args)))];
      for (const path of valuesOf(command.fileFlag, args)) {
        const written = invocations.find(({ overwrites }) => overwrites.includes(path))?.output;
        texts.push((path === "-" ? invocation.input : (written ?? (await readFile(path)))) ?? "");
      }
      if (texts.length > 0) messages.push(texts.join("\n\n"));
    }
  }
  return messages;
}

/** The words from the subcommand on, if the invocation is of this command. */
function argumentsFor({ program, subcommand }: MessageCommand, { words }: Invocation): string[] | undefined {
  if (words[0]?.split("/").at(-1) !== program) return undefined;
  const [next = words.length] = subcommandStarts(words);
  return subcommand.test(words.slice(next, next + 2).join(" ")) ? words.slice(next) : undefined;
}

/** Understands `-m x`, `-mx`, `-am x`, `--message x` and `--message=x`. */
function valuesOf([short, long]: readonly [string, string], args: readonly string[]): string[] {
  const flag = new RegExp(`^(?:-[aensqv]*${short}|--${long}(?:=|$))`);
  return args.flatMap((arg, i) => (flag.test(arg) ? arg.replace(flag, "") || (args[i + 1] ?? []) : []));
}
