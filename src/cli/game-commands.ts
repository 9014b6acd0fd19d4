import type { Command } from 'commander';

export function addGameCommands(program: Command): void {
  void program;
}
