import bash from "highlight.js/lib/languages/bash";
import c from "highlight.js/lib/languages/c";
import cpp from "highlight.js/lib/languages/cpp";
import csharp from "highlight.js/lib/languages/csharp";
import css from "highlight.js/lib/languages/css";
import dart from "highlight.js/lib/languages/dart";
import dockerfile from "highlight.js/lib/languages/dockerfile";
import elixir from "highlight.js/lib/languages/elixir";
import fsharp from "highlight.js/lib/languages/fsharp";
import go from "highlight.js/lib/languages/go";
import groovy from "highlight.js/lib/languages/groovy";
import haskell from "highlight.js/lib/languages/haskell";
import ini from "highlight.js/lib/languages/ini";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import kotlin from "highlight.js/lib/languages/kotlin";
import less from "highlight.js/lib/languages/less";
import lua from "highlight.js/lib/languages/lua";
import makefile from "highlight.js/lib/languages/makefile";
import objectivec from "highlight.js/lib/languages/objectivec";
import perl from "highlight.js/lib/languages/perl";
import php from "highlight.js/lib/languages/php";
import powershell from "highlight.js/lib/languages/powershell";
import python from "highlight.js/lib/languages/python";
import r from "highlight.js/lib/languages/r";
import ruby from "highlight.js/lib/languages/ruby";
import rust from "highlight.js/lib/languages/rust";
import scala from "highlight.js/lib/languages/scala";
import scss from "highlight.js/lib/languages/scss";
import sql from "highlight.js/lib/languages/sql";
import swift from "highlight.js/lib/languages/swift";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";
import { createLowlight } from "lowlight";
import { type Range, slice } from "../text/range";
import type { Language } from "./source-files";

// A bundle of its own, for the size of the grammars.

const lowlight = createLowlight({
  javascript,
  typescript,
  python,
  go,
  rust,
  java,
  kotlin,
  scala,
  groovy,
  csharp,
  fsharp,
  c,
  cpp,
  objectivec,
  swift,
  dart,
  ruby,
  php,
  perl,
  lua,
  r,
  elixir,
  haskell,
  bash,
  powershell,
  sql,
  css,
  scss,
  less,
  makefile,
  dockerfile,
  yaml,
  ini,
  xml,
} satisfies Record<Language, unknown>);

type Token = ReturnType<typeof lowlight.highlight>["children"][number];

/** Where the comments of a source file are, with their markers. Python's docstrings count. */
export function findComments(source: string, language: Language): Range[] {
  const comments: Range[] = [];
  let at = 0;
  const visit = (token: Token): void => {
    if (token.type === "text") at += token.value.length;
    if (token.type !== "element") return;
    const [start, count] = [at, comments.length];
    token.children.forEach(visit);
    const names = String(token.properties.className);
    const range = { start, end: at };
    if (
      names.includes("hljs-comment") ||
      (language === "python" && names.includes("hljs-string") && isDocstring(source, range))
    )
      comments.splice(count, Infinity, range);
  };
  lowlight.highlight(language, source).children.forEach(visit);
  return comments;
}

function isDocstring(source: string, range: Range): boolean {
  const earlier = source.slice(Math.max(0, range.start - 200), range.start);
  return /^[rRuU]?(?:"{3}|'{3})/.test(slice(source, range)) && /(?:^|:\s*\n|(?:^|\n)#.*\n)\s*$/.test(earlier);
}
