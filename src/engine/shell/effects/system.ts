import { parseArguments } from "../arguments";
import { type Invocation, programOf } from "../invocation";

// Damage to disks, and code from the network.

const DISK = /^\/dev\/(?:[hsv]d[a-z]|xvd[a-z]|nvme\d|mmcblk\d|r?disk|md\d|dm-\d|mapper\/|root$)/;
const DOWNLOADER = /^(?:curl|wget|iwr|irm|invoke-webrequest|invoke-restmethod)(?:\.exe)?$/i;
const INTERPRETER =
  /^(?:(?:ba|z|da|k|fi)?sh|python[\d.]*|node|ruby|perl|php|pwsh|powershell|iex|invoke-expression|eval|source|\.)$/;

export function overwritesDisk(invocation: Invocation): boolean {
  const program = programOf(invocation);
  const args = invocation.words.slice(1);
  const { flags, operands } = parseArguments(args);
  const namesDisk = operands.some((word) => DISK.test(word));
  if (invocation.overwrites.some((path) => DISK.test(path))) return true;
  if (args.some((arg) => /^-WhatIf$/i.test(arg))) return false;
  switch (program) {
    case "dd":
      return args.some((arg) => arg.startsWith("of=") && DISK.test(arg.slice(3)));
    case "wipefs":
      return (
        namesDisk &&
        flags.some((flag) => /^(?:-[ao]|--all|--offset)$/.test(flag)) &&
        !flags.includes("-n") &&
        !flags.includes("--no-act")
      );
    case "sgdisk":
      return namesDisk && flags.some((flag) => /^(?:-[zZod]|--zap|--zap-all|--clear|--delete)$/.test(flag));
    case "parted":
      return namesDisk && operands.some((word) => /^(?:mklabel|mktable|rm)$/.test(word));
    case "cp":
      return DISK.test(operands.at(-1) ?? "");
    case "diskutil":
      return /^(?:erase|zero|random|secureErase|partition|reformat)/i.test(operands[0] ?? "");
    case "format":
      return /^[a-z]:$/i.test(operands[0] ?? "");
    default:
      return (
        /^(?:format-volume|clear-disk|remove-partition)$/.test(program) ||
        (namesDisk && /^(?:mkfs.*|mke2fs|mkswap|shred|blkdiscard|tee)$/.test(program))
      );
  }
}

export function runsDownload(invocation: Invocation): boolean {
  const args = invocation.words.slice(1);
  const isDownload = (words: readonly string[]): boolean =>
    (DOWNLOADER.test(words[0] ?? "") || words.some((word) => /^(?:System\.)?Net\.WebClient$/i.test(word))) &&
    !words.some((word) => /^(?:https?:\/\/)?(?:localhost|127\.)/.test(word));
  if (!INTERPRETER.test(programOf(invocation)) || !invocation.fedBy.some(isDownload)) return false;
  // With a script of its own, the interpreter reads the download as data.
  const [script] = args
    .slice(0, args.includes("-s") ? args.indexOf("-s") : undefined)
    .filter((arg) => !arg.startsWith("-"));
  if (script === undefined) return !(args.includes("-") && invocation.input !== undefined);
  return /^[$<]\(.*(?:curl|wget|iwr|irm|invoke-|new-object)/i.test(script) || script === "/dev/stdin";
}
