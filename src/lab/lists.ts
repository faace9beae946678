/** For a position that must exist. */
export function at<Item>(items: readonly Item[], position: number): Item {
  const item = items.at(position);
  if (item === undefined) throw new RangeError(`nothing is at position ${position}`);
  return item;
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
