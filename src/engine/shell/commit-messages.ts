import { subcommandStarts, valuesOf } from "./arguments";
import { gitCommandOf } from "./git";
import { type Invocation, programOf } from "./invocation";
import { pathOfWord, type Places } from "./paths";

/** A short flag, which may be missing, and a long one. */
type Flag = readonly [short: string, long: string];

/** A command that writes prose to a repository's history or discussions. */
interface MessageCommand {
  readonly program: string;
  readonly subcommand: RegExp;
  readonly textFlags: readonly Flag[];
  readonly fileFlag?: Flag;
}

const TITLE: Flag = ["t", "title"];

const COMMANDS: readonly MessageCommand[] = [
  {
    program: "git",
    subcommand: /^(?:commit|merge|tag|notes)\b/,
    textFlags: [
      ["m", "message"],
      ["", "trailer"],
    ],
    fileFlag: ["F", "file"],
  },
  {
    program: "gh",
    subcommand: /^(?:pr|issue) (?:create|new|edit|merge|comment|review)$/,
    textFlags: [TITLE, ["t", "subject"], ["b", "body"]],
    fileFlag: ["F", "body-file"],
  },
  { program: "gh", subcommand: /^(?:pr|issue) (?:close|reopen)$/, textFlags: [["c", "comment"]] },
  {
    program: "gh",
    subcommand: /^release (?:create|new|edit)$/,
    textFlags: [TITLE, ["n", "notes"]],
    fileFlag: ["F", "notes-file"],
  },
  {
    program: "glab",
    subcommand: /^(?:mr|issue) (?:create|new|update)$/,
    textFlags: [TITLE, ["d", "description"]],
    fileFlag: ["F", "description-file"],
  },
  { program: "glab", subcommand: /^(?:mr|issue) (?:note|comment|merge)$/, textFlags: [["m", "message"]] },
];

/** The fields of `gh api` that hold prose, as in `-f body=…` and `-F 'comments[][body]=@file'`. */
const API_FIELD = /^(?:.*\[)?(?:body|title|message|commit_title|commit_message)\]?=/;

/** The commit messages, pull requests, comments and reviews that a shell line would write. */
export async function commitMessagesIn(
  invocations: readonly Invocation[],
  places: Places,
  readFile: (path: string) => Promise<string | undefined>,
): Promise<string[]> {
  const messages: string[] = [];
  for (const invocation of invocations) {
    const { texts, files } = messagePartsOf(invocation);
    for (const file of files) {
      // `git -C` moves the folder from which it reads the file.
      const { globalOptions = [] } = gitCommandOf(invocation) ?? {};
      const directoryChanges = [
        ...invocation.directoryChanges,
        ...globalOptions.filter((_, i) => globalOptions[i - 1] === "-C"),
      ];
      const path = pathOfWord(file, { directoryChanges }, places);
      const isThatFile = (word: string, writer: Invocation): boolean =>
        word === file || (path !== undefined && pathOfWord(word, writer, places) === path);
      const written = invocations.find((each) =>
        each.overwrites.some((word) => isThatFile(word, each)),
      )?.output;
      const isInput = file === "-" || file === "/dev/stdin";
      texts.push((isInput ? invocation.input : (written ?? (path && (await readFile(path))))) ?? "");
    }
    if (texts.length > 0) messages.push(texts.join("\n\n"));
  }
  return messages;
}

function messagePartsOf(invocation: Invocation): { texts: string[]; files: string[] } {
  const [start = Infinity] = subcommandStarts(invocation);
  const args = invocation.words.slice(start);
  const program = programOf(invocation);
  if (program === "gh" && args[0] === "api") {
    const fields = [...valuesOf(["f", "raw-field"], args), ...valuesOf(["F", "field"], args)];
    const values = fields
      .filter((field) => API_FIELD.test(field))
      .map((field) => field.replace(API_FIELD, ""));
    const isFile = (value: string): boolean => /^@\S+$/.test(value);
    return {
      texts: values.filter((value) => !isFile(value)),
      files: values.filter(isFile).map((value) => value.slice(1)),
    };
  }
  const command = COMMANDS.find(
    (each) => each.program === program && each.subcommand.test(args.slice(0, 2).join(" ")),
  );
  // git writes the trailer `Key=value` as `Key: value`.
  const textsOf = (flag: Flag): string[] =>
    valuesOf(flag, args).map((text) =>
      flag[1] === "trailer" ? text.replace(/^([\w-]+)[=:] */, "$1: ") : text,
    );
  return {
    texts: [...new Set(command?.textFlags.flatMap(textsOf))],
    files: command?.fileFlag ? valuesOf(command.fileFlag, args) : [],
  };
}
