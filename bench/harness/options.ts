import { InvalidArgumentError } from 'commander';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function listOf<Name extends string>(names: readonly Name[]): (text: string) => Name[] {
  return (text) => {
    const asked = new Set(text.split(',').map((name) => name.trim()));
    const known = names.filter((name) => asked.has(name));
    if (known.length === asked.size) return known;
    throw new InvalidArgumentError(`Choose from ${names.join(', ')}.`);
  };
}
