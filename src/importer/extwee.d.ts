// extwee's own types cannot be reached through its `exports`.
declare module 'extwee' {
  export interface Story {
    readonly name: string;
    readonly format: string;
    readonly start: string;
    readonly storyJavaScript: string;
    readonly storyStylesheet: string;
    readonly passages: readonly { readonly name: string; readonly tags: string[]; readonly text: string }[];
  }
  export function parseTwee(text: string): Story;
  export function parseTwine2HTML(html: string): Story;
}
