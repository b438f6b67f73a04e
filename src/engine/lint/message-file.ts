const MESSAGE_FILE = /(?:^|[\\/])(?:COMMIT_EDITMSG|MERGE_MSG|SQUASH_MSG|TAG_EDITMSG)$/;
const SCISSORS = " ------------------------ >8 ------------------------";

/** Whether git hands a file of this name to a `commit-msg` hook. */
export const isMessageFile = (path: string): boolean => MESSAGE_FILE.test(path);

/** The message as git will keep it, with spaces in place of its comments and of the diff that `commit -v` adds. */
export function withoutGitComments(text: string, commentStart: string): string {
  const [message = ""] = text.split(commentStart + SCISSORS, 1);
  // "#12 is fixed" is kept by `commit -m`, and git's own comments have a space.
  const isComment = (line: string): boolean =>
    line.startsWith(commentStart) && /^(?:\s|$)/.test(line.slice(commentStart.length));
  return message.replace(/.+/g, (line) => (isComment(line) ? " ".repeat(line.length) : line));
}
