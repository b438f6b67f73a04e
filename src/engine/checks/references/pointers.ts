import { type Document, isInside } from "../../document/document";
import { sentencesOf } from "../../document/sentences";
import { languageOf } from "../../document/source-files";
import { onceForLastText } from "../../once";
import { allMatches } from "../../text/matches";
import { overlapping, type Range, rangeOf, slice, union } from "../../text/range";
import { anyOf } from "../heuristics";

/** A file or a page that a text points at. */
export type Pointer = Range &
  ({ readonly url: string } | { readonly path: string; readonly line?: number; readonly lastLine: number });

const URL = /https?:\/\/[^\s<>"'`|()[\]]*[^\s<>"'`|()[\].,;:!?*_]/g;
const FILE =
  /(?<![^\s`([*_"'|])(?<path>(?:[A-Za-z]:[\\/]|~?\/)?(?:[\p{L}\p{N}_@.+-]+[\\/]){0,20}[\p{L}\p{N}_.+-]{0,100}[\p{L}\p{N}_]\.[A-Za-z]\w{0,7})(?:(?::|#L)(?<line>\d{1,7})(?::\d+|[-–]L?(?<last>\d{1,7}))?|(?=`?,? \(?(?:(?:at|on) )?lines? (?<spelled>\d{1,7}))|)(?=$|[\s`)\]*_"'|,;!?]|[.:](?!\w))/gu;
const OTHER_EXTENSIONS =
  /\.(?:md|mdx|txt|rst|jsonc?|jsonl|csv|cfg|conf|lock|proto|graphql|prisma|tf|ipynb|csproj|sln|mod|erb|astro)$/i;
/** Products, and members of objects, that look like files. */
const NO_FILE =
  /^(?:[A-Z]\w*|node|next|nuxt|vue|three|chart|d3)\.js$|^(?:res|resp|response|req|request|r|this|self|express|data)\.\w+$|^\w+\.[a-z]$(?<!\.[ch])/;
const PLACEHOLDER =
  /(?:^|[\\/])(?:path[\\/]to|foo|bar|baz|example|your[\w-]*|my[-_]?(?:file|app|project|module|component)|some[\w-]*|file(?:name)?|xxx+|\.{3})(?:[\\/.]|$)/i;
const MADE_UP_NAME = /^(?:[a-z]|(?:file|test)\w?)\.|^\./i;
/** These need no network to be right. */
const NO_PAGE =
  /^https?:\/\/(?:localhost|127\.|0\.0\.0\.0|10\.|192\.168\.|[^/]*\.(?:local|localhost|internal)\b|[^/.]+(?:\/|$)|[^/]+\/?$)|[{$…]|\.{3}|\byour|xxx/i;

const IS_EXAMPLE = anyOf(
  /(?:e\.g\.|for (?:example|instance)|such as|like(?! (?:I|you|we)\b)|example|imagine|suppose|say|would|placeholder)(?!\w)/,
);
/** The sentence proposes the file, supposes it, or says that it is gone. */
const IS_NOT_THERE = anyOf(
  /(?:create|creating|add(?! (?:it |this )?to)|adding|new|put|place|save|write|writing|generat\w+|produc\w+|emits?|outputs?|writes|creates|extract\w*|split|mov(?:e|ed|ing)|renam\w+|introduce|propos\w+|suggest\w*|recommend\w*|consider|plan\w*|call(?:ed)? it|named?)\b/,
  /(?:could|should|will|might|may|can|if|whether|want|needs?|let me|let's|typically|usually|convention\w*|looks? for)\b|\w+'(?:ll|d)\b/,
  /(?:delet\w+|remov\w+|dropp\w+|gone|missing|absent|old|former\w*|previous\w*|used to|replaced|no|not|never|without|instead of)\b|\w+n't\b/,
);
const WAS_THERE = anyOf(
  /(?:delet\w+|remov\w+|moved|renamed|old|former\w*|previous\w*|used to|no such|not exist|doesn't exist|propos\w+|create)\b/,
);

const namesIn = onceForLastText((text) => (mayPoint(text) ? allMatches(text, FILE) : []));

/** What a text points at, outside blocks of code and quotations. Files that it only proposes are left out. */
export function pointersIn(document: Document): Pointer[] {
  const { source, nodes } = document;
  const unread = union(
    nodes.filter(({ type }) => type === "code-block" || type === "quotation" || type === "image"),
  );
  const code = nodes.filter(({ type }) => type === "inline-code");

  const urls = allMatches(source, URL).map((match) => ({ ...rangeOf(match), url: match[0] }));
  const pages = urls.filter(
    (page) =>
      !NO_PAGE.test(page.url) &&
      overlapping(code, page).length === 0 &&
      !IS_EXAMPLE.test(wordsRound(document, page)),
  );
  const files = namesIn(source).flatMap((match) => {
    const { path = "", line = match.groups?.spelled } = match.groups ?? {};
    const range = rangeOf(match);
    const [span] = overlapping(code, range);
    // In a command or an expression, a name is an argument.
    const isAlone = !span || slice(source, span).replaceAll("`", "").trim() === match[0];
    const isLinkText = source.startsWith("](", range.end + (span ? 1 : 0));
    const isFile =
      (languageOf(path) ?? OTHER_EXTENSIONS.test(path)) &&
      !NO_FILE.test(path) &&
      !PLACEHOLDER.test(path) &&
      !/^\w+\.(?:com|org|io|dev)\//.test(path);
    if (!isFile || !isAlone || isLinkText || overlapping(urls, range).length > 0) return [];
    // A bare name is the weakest pointer. In a comparison, a quotation or a made-up case, it is none.
    const isQuoted =
      !span && overlapping(document.excluded, range).length > 0 && document.source[range.start - 1] !== "(";
    const isBare = !line && !/[\\/]/.test(path);
    if (isBare && (isQuoted || MADE_UP_NAME.test(path) || isInside(document, range, "table-cell"))) return [];
    const context = wordsRound(document, range);
    if (IS_EXAMPLE.test(context) || (line ? WAS_THERE : IS_NOT_THERE).test(context)) return [];
    return {
      ...range,
      path,
      line: line ? Number(line) : undefined,
      lastLine: Number(match.groups?.last ?? 0),
    };
  });
  return [...pages, ...files].filter((pointer) => overlapping(unread, pointer).length === 0);
}

const LIST_LINE = /^\s*(?:[-*+|]\s|\d+[.)])/;

/** The sentence of a pointer, without its names. A list item or a row goes by the sentence that introduces its list too. */
function wordsRound(document: Document, range: Range): string {
  const isListed = ({ start }: Range): boolean => LIST_LINE.test(document.source.slice(start, start + 12));
  const sentences = sentencesOf(document);
  const [block] = overlapping(document.blocks, range);
  const parts =
    block && isListed(block)
      ? [
          overlapping(sentences, { start: block.start - 2000, end: block.start }).findLast(
            (each) => !isListed(each.block),
          ),
          ...overlapping(sentences, block),
        ]
      : overlapping(sentences, range);
  return parts
    .flatMap((sentence) => sentence?.text.slice(0, 1000).split(" ") ?? [])
    .filter((word) => !/\w[./]\w\w/.test(word))
    .join(" ");
}

export const mayPoint = (text: string): boolean => /\w\.[A-Za-z]/.test(text);

/** Every name in a text that could be a file's. Fixes may yet change the sentences round them. */
export function fileNamesIn(text: string): string[] {
  const names = namesIn(text).map((match) => match.groups?.path ?? "");
  return names.filter((path) => languageOf(path) ?? OTHER_EXTENSIONS.test(path));
}
