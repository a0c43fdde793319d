export function upTo(last: number): number[] {
  return Array.from({ length: last }, (_, index) => index + 1);
}

/** Such as "1 queen" or "14,200 solutions". */
export function counted(count: number | string, noun: string): string {
  return `${BigInt(count).toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}
