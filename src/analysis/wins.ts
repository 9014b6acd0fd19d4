import { finding, type Finding } from '../diagnostics/finding.js';
import { eachStep } from '../runtime/steps.js';
import { placeOn } from '../story/story.js';
import { type Facts, isProof } from './facts.js';

export function findUnwinnable(facts: Facts): Finding[] {
  if (facts.win || !isProof(facts)) return [];
  const message = 'The story cannot be won: no way of playing reaches this win, or any other. Open a way to one.';
  const findings: Finding[] = [];
  for (const page of facts.story.pages) {
    eachStep(page.body.steps, (step) => {
      if (findings.length || step.kind !== 'end' || step.ending !== 'win') return;
      findings.push(finding('unwinnable', message, placeOn(page, step.at), { page: page.id }));
    });
  }
  return findings;
}
