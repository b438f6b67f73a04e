/** Programs that run another: their options that take a value, and how many words come before the command. */
const WRAPPERS: Readonly<Record<string, { readonly valued?: RegExp; readonly operands?: number }>> = {
  sudo: { valued: /^(?:-[A-Za-z]*[ugCDhpRrTtU]|--(?:user|group|chdir|host|prompt))$/ },
  doas: { valued: /^-[uC]$/ },
  env: { valued: /^(?:-[uC]|--unset|--chdir)$/ },
  nice: { valued: /^(?:-n|--adjustment)$/ },
  ionice: { valued: /^-[cn]$/ },
  timeout: { valued: /^(?:-[sk]|--signal|--kill-after)$/, operands: 1 },
  xargs: { valued: /^-[aIdELnPs]$/ },
  watch: { valued: /^-n$/ },
  stdbuf: { valued: /^-[ioe]$/ },
  exec: { valued: /^-a$/ },
  time: { valued: /^-[fo]$/ },
  command: {},
  builtin: {},
  nohup: {},
  setsid: {},
};

/** The command that a wrapper such as `sudo`, or `find -exec`, runs. */
export function wrappedIn(words: readonly string[]): string[] | undefined {
  const name = words[0]?.split("/").at(-1) ?? "";
  if (name === "find") {
    const at = words.findIndex((word) => /^-(?:exec|ok)(?:dir)?$/.test(word));
    return at === -1 ? undefined : words.slice(at + 1);
  }
  // `command -v git` only looks the name up.
  const wrapper =
    Object.hasOwn(WRAPPERS, name) && !(name === "command" && /^-[vV]/.test(words[1] ?? ""))
      ? WRAPPERS[name]
      : undefined;
  if (!wrapper) return undefined;
  let next = 1;
  while (/^-|^\w+=/.test(words[next] ?? "")) next += wrapper.valued?.test(words[next] ?? "") ? 2 : 1;
  const inner = words.slice(next + (wrapper.operands ?? 0));
  return inner.length > 0 ? inner : undefined;
}
