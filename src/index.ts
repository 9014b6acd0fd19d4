export type { Finding } from './diagnostics/finding.js';
