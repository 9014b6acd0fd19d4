import type { Command } from 'commander';

export function addStoryCommands(program: Command): void {
  void program;
}
