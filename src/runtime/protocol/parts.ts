// The mod can neither send nor receive more than 4 MiB at once, so its exchanges go in parts. Each request
// has the header `<id> <n>/<count>`. Requests 1 to `count` carry the body. The last of them gets the first
// part of the answer, and further empty requests get the rest, for as long as the status says there is more.

export const PART_HEADER = "x-copydesk-part";
export const STATUS_MORE = 202;

/** In UTF-16 units, each of which is at most three bytes. */
const PART_LENGTH = 1_000_000;

export function splitIntoParts(text: string): string[] {
  const parts: string[] = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = start + PART_LENGTH;
    if (/[\udc00-\udfff]/.test(text.charAt(end))) end--;
    parts.push(text.slice(start, end));
  }
  return parts;
}
