/** For what is slow to make, and that most runs never need. */
export function once<T>(make: () => T): () => T {
  let made: { readonly value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}

/** For a search that several rules make in one text, one after the other. */
export function onceForLastText<T>(search: (text: string) => T): (text: string) => T {
  let last: { readonly text: string; readonly found: T } | undefined;
  return (text) => (last = last?.text === text ? last : { text, found: search(text) }).found;
}
