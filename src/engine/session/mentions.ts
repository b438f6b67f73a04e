import { shortHash } from "../text/hash";
import type { SessionRecord } from "./record";

// Which URLs and file names a session has seen. Only hashes are kept, since a URL can hold a key.

const URL = /https?:\/\/[^\s<>"'`\\|^{}()[\]]+/gi;
const FILE_NAME = /(?<![\w.@-])[\w@-][\w.@-]{0,80}\.[A-Za-z]\w{0,7}(?![\w(-])/g;
const MOST_OF_A_KIND = 150;
const HASH_LENGTH = 6;

/** Without what does not change the page: the scheme, "www.", the query, the fragment and a last slash. */
const pageOf = (url: string): string =>
  url
    .toLowerCase()
    .replace(/^https?:\/\/(?:www\.)?|[?#].*/g, "")
    .replace(/(?:\.git)?[/.,;:!*_]{0,9}$/, "");
const siteOf = (page: string): string => `${page.split("/")[0] ?? ""}/*`;
const hashOf = (text: string): string => shortHash(text, HASH_LENGTH);

export function mentionsIn(text: string, { withFiles }: { withFiles: boolean }): string | undefined {
  const pages = [...new Set(text.match(URL)?.map(pageOf))];
  // Past the limit, any page of those sites counts as seen.
  const sites = [...new Set(pages.slice(MOST_OF_A_KIND).map(siteOf))];
  const names = withFiles ? [...new Set(text.match(FILE_NAME))] : [];
  const kept = [pages, sites, names].flatMap((list) => list.slice(0, MOST_OF_A_KIND));
  return kept.map(hashOf).join(" ") || undefined;
}

function wasMentioned({ steps }: SessionRecord, text: string): boolean {
  const hash = hashOf(text);
  return steps.some(({ mentions }) => mentions?.includes(hash));
}

export function hasSeenUrl(session: SessionRecord, url: string): boolean {
  const page = pageOf(url);
  return wasMentioned(session, page) || wasMentioned(session, siteOf(page));
}

export function hasSeenFileName(session: SessionRecord, path: string): boolean {
  return wasMentioned(session, path.split(/[\\/]/).at(-1) ?? "");
}
