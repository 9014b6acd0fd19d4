import { HtmlValidate } from 'html-validate';

/** Makes a function that lists what html-validate finds in a page, by the standard and any further presets. */
export function htmlChecker(...presets) {
  const validator = new HtmlValidate({ root: true, extends: ['html-validate:standard', ...presets] });
  return async (html) => {
    const { results } = await validator.validateString(html);
    return results.flatMap(({ messages }) => messages.map(({ message }) => message));
  };
}
