/** The whole numbers from `first` to `last`, with both. */
export function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

/** Such as "1 queen" or "14,200 solutions". A count too large for a number comes as its digits. */
export function counted(count: number | string, noun: string): string {
  return `${BigInt(count).toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}
