// The reader's place in a story and the endings found, kept in the browser. A stored format: see test/fixtures.

export interface FoundEnding {
  /** Equal for the same ending. */
  readonly key: string;
  readonly kind: string;
  readonly label: string;
}

export interface ReaderPlace {
  /** The address of the page, from the top of the story. Absent once the game is over. */
  readonly page?: string;
  readonly endings: readonly FoundEnding[];
}

/** `top` is the story's directory, or its one file. */
const keyOf = (top: URL): string => `turnto place ${top.pathname}`;

const isEnding = (value: unknown): value is FoundEnding =>
  ['key', 'kind', 'label'].every((name) => typeof (value as Record<string, unknown> | null)?.[name] === 'string');

export function readPlace(top: URL): ReaderPlace {
  try {
    const { version, page, endings } = JSON.parse(localStorage.getItem(keyOf(top)) ?? '') as Record<string, unknown>;
    if (version === 1 && Array.isArray(endings)) {
      return { page: typeof page === 'string' ? page : undefined, endings: endings.filter(isEnding) };
    }
  } catch {
    // Storage is refused, empty or damaged.
  }
  return { endings: [] };
}

function endingOn(page: HTMLElement): FoundEnding | undefined {
  const { page: id, ending: kind } = page.dataset;
  if (!kind) return undefined;
  const words = (selector: string): string | undefined => page.querySelector(selector)?.textContent ?? undefined;
  const name = words('.ending-name');
  return {
    key: name ? `${kind} named ${name}` : `${kind} on ${id}`,
    kind,
    label: name ?? words('h1') ?? words('.which') ?? words('.verdict') ?? '',
  };
}

/** Notes that the reader is at this page, which is the element with `data-page`. */
export function remember(top: URL, page: HTMLElement): void {
  const { endings } = readPlace(top);
  const ending = endingOn(page);
  const place: ReaderPlace = ending
    ? { endings: endings.some(({ key }) => key === ending.key) ? endings : [...endings, ending] }
    : { page: location.pathname.slice(top.pathname.length) + location.hash, endings };
  try {
    localStorage.setItem(keyOf(top), JSON.stringify({ version: 1, ...place }));
  } catch {
    // The story reads the same without.
  }
}
