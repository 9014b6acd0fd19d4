// The preview's script: reloads the page when it has changed, keeps the reader's place, and shows the panel.
import { ROUTES, type Standing } from '../protocol.js';
import { Panel } from './panel.js';
import { restoreScroll, saveScroll } from './place.js';

const { tag } = (document.currentScript as HTMLScriptElement).dataset;
let panel: Panel | undefined;
let events: EventSource | undefined;
let asked = 0;

async function catchUp(): Promise<void> {
  const mine = ++asked;
  const response = await fetch(`/${ROUTES.standing}?${new URLSearchParams({ at: location.pathname })}`);
  const standing = (await response.json()) as Standing;
  if (mine !== asked) return;
  if (standing.tag !== tag) {
    events?.close();
    saveScroll();
    location.reload();
  } else if (standing.panel) {
    (panel ??= new Panel()).show(standing.panel);
  }
}

/** A browser allows only six connections to a host, so a tab that is out of sight gives its own up. */
function connect(): void {
  events?.close();
  if (document.hidden) return;
  events = new EventSource(`/${ROUTES.events}`);
  events.onerror = () => panel?.showStopped();
  events.onmessage = () => void catchUp().catch(() => panel?.showStopped());
}

restoreScroll();
connect();
document.addEventListener('visibilitychange', connect);
