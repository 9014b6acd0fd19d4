import type { Variant } from '../../story/paging.js';
import type { Story } from '../../story/story.js';
import { namesOf } from '../file-names.js';

export const pageFile = (story: Story, variant: Variant, part = 1): string => namesOf(story).fileOf(variant, part);
