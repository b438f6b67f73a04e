const ALPHANUMERIC = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/** Made at run time, so that no file holds anything that looks like a credential. */
export function noise(length: number, alphabet = ALPHANUMERIC) {
  let state = 12_345 + length;
  return Array.from({ length }, () => {
    state = (Math.imul(state, 1_103_515_245) + 12_345) >>> 0;
    return alphabet[(state >>> 16) % alphabet.length];
  }).join("");
}

export const hex = (length: number) => noise(length, "0123456789abcdef");

export const KEY = ["sk", "ant", "api03", noise(90)].join("-");

export const pemLine = (edge: string, kind = "RSA ") => `-----${edge} ${kind}PRIVATE KEY-----`;
export const PEM = [pemLine("BEGIN"), noise(64), noise(63), `${noise(10)}==`, pemLine("END")].join("\n");
