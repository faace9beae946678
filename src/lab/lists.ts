/** For a position that must exist. */
export function at<Item>(items: readonly Item[], position: number): Item {
  const item = items.at(position);
  if (item === undefined) throw new RangeError(`nothing is at position ${position}`);
  return item;
}

/** Likewise for a name. */
export function chosen<Choice>(choices: Record<string, Choice | undefined>, name: string): Choice {
  const choice = choices[name];
  if (choice === undefined) throw new RangeError(`the lesson has no ${name}`);
  return choice;
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
