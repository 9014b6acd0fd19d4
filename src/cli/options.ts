import { type Command, InvalidArgumentError } from 'commander';

/** A commander parser for a whole number within limits. */
export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const number = /^-?\d+$/.test(text) ? Number(text) : NaN;
    if (number >= least && number <= most) return number;
    const range = most === Number.MAX_SAFE_INTEGER ? `${least} or more` : `from ${least} to ${most}`;
    throw new InvalidArgumentError(`Give a whole number, ${range}.`);
  };
}

/** In `--out --strict`, commander takes the second flag for the value that the first one lacks. */
export function refuseFlagsAsValues(command: Command): void {
  for (const option of command.options) {
    const value: unknown = command.getOptionValue(option.attributeName());
    if (typeof value === 'string' && /^--[a-z]/i.test(value))
      command.error(
        `error: option '${option.flags}' has no value before ${value}. Give it one, or write ./${value} for a path of that name.`,
      );
  }
}

/** A command's module. `run` takes commander's arguments and then its options, and gives the exit status. */
interface CommandModule<Arguments extends unknown[]> {
  run: (...args: Arguments) => number | Promise<number>;
}

/** An action that loads its command only when it is used, which keeps start-up short. */
export function onDemand<Arguments extends unknown[]>(
  load: () => Promise<CommandModule<Arguments>>,
): (...args: Arguments) => Promise<void> {
  return async (...args) => {
    process.exitCode = await (await load()).run(...args);
  };
}
