/** What each kind of slip costs. The ones that people make most are the cheapest. */
const COST = {
  undoubled: 0.35,
  droppedVowel: 0.45,
  dropped: 0.5,
  doubled: 0.45,
  addedVowel: 0.8,
  addedNeighbour: 0.95,
  added: 0.95,
  wrongVowel: 0.7,
  sameSound: 0.75,
  neighbour: 0.85,
  wrong: 1.15,
  swapped: 0.45,
  swappedAcross: 0.9,
  stuttered: 0.95,
};

const VOWELS = /[aeiouy]/;
const KEY_ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const SAME_SOUNDS = pairsWithin(["csz", "ckq", "gj", "mn", "dt", "bp", "fv", "st", "ct", "sx"]);
const NEIGHBOURS = pairsWithin(
  KEY_ROWS.flatMap((row, r) =>
    Array.from(row).flatMap((key, i) => [
      key + row.charAt(i + 1),
      key + (KEY_ROWS[r - 1]?.slice(i, i + 2) ?? ""),
    ]),
  ),
);

/** An edit distance that knows about keyboards and sounds. */
export function slipCost(meant: string, typed: string): number {
  const width = typed.length + 1;
  const costs = new Float64Array((meant.length + 1) * width);
  const at = (i: number, j: number): number =>
    i < 0 || j < 0 ? Infinity : (costs[i * width + j] ?? Infinity);
  const adding = Array.from(typed, (_, j) => costOfAdding(typed, j));
  const stutters = Array.from(typed, (_, j) => stutterLength(typed.slice(0, j + 1)));
  for (let i = 0; i <= meant.length; i++) {
    const dropping = costOfDropping(meant, i - 1);
    for (let j = i === 0 ? 1 : 0; j <= typed.length; j++) {
      const [m, t] = [meant.charAt(i - 1), typed.charAt(j - 1)];
      const isSwap = m === typed[j - 2] && t === meant[i - 2];
      const isSwapAcross = m === typed[j - 3] && t === meant[i - 3] && meant[i - 2] === typed[j - 2];
      costs[i * width + j] = Math.min(
        at(i - 1, j) + dropping,
        at(i, j - 1) + (adding[j - 1] ?? Infinity),
        at(i - 1, j - 1) + costOfReplacing(m, t),
        isSwap ? at(i - 2, j - 2) + COST.swapped : Infinity,
        isSwapAcross ? at(i - 3, j - 3) + COST.swappedAcross : Infinity,
        at(i, j - (stutters[j - 1] ?? Infinity)) + COST.stuttered,
      );
    }
  }
  return at(meant.length, typed.length);
}

/** The length of a syllable that is typed twice at the end, as in "probabab". */
function stutterLength(typed: string): number | undefined {
  return [2, 3].find((length) => typed.slice(-length) === typed.slice(-2 * length, -length));
}

function costOfDropping(meant: string, index: number): number {
  const letter = meant.charAt(index);
  if (letter === meant[index - 1] || letter === "'") return COST.undoubled;
  return VOWELS.test(letter) ? COST.droppedVowel : COST.dropped;
}

function costOfAdding(typed: string, index: number): number {
  const letter = typed.charAt(index);
  if (letter === typed[index - 1]) return COST.doubled;
  if (VOWELS.test(letter)) return COST.addedVowel;
  const isBrushed = [index - 1, index + 1].some((beside) => NEIGHBOURS.has(letter + typed.charAt(beside)));
  return isBrushed ? COST.addedNeighbour : COST.added;
}

function costOfReplacing(meant: string, typed: string): number {
  if (meant === typed) return 0;
  if (VOWELS.test(meant) && VOWELS.test(typed)) return COST.wrongVowel;
  if (SAME_SOUNDS.has(meant + typed)) return COST.sameSound;
  return NEIGHBOURS.has(meant + typed) ? COST.neighbour : COST.wrong;
}

function pairsWithin(groups: readonly string[]): Set<string> {
  return new Set(
    groups.flatMap((group) => Array.from(group).flatMap((a) => Array.from(group, (b) => a + b))),
  );
}
