import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

/** The one place where a file's bytes become text: UTF-8, or what a byte order mark says. With `fatal`, it throws on other bytes. */
export function decodeText(bytes: Uint8Array, { fatal = true } = {}): string {
  return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal }).decode(bytes);
}
