// A reader with a pencil. It knows English and the rules on the adventure sheet, and nothing of the story's source.

function treeOf(html) {
  const open = [{ children: [] }];
  for (const [text, closes, attributes] of html.matchAll(/<(\/?)([^>]*)>|[^<]+/g)) {
    if (attributes === undefined) open.at(-1).children.push(text.replaceAll('&#160;', ''));
    else if (closes) open.pop();
    else {
      const node = { attributes, children: [] };
      open.at(-1).children.push(node);
      if (!attributes.endsWith('/')) open.push(node);
    }
  }
  return open[0];
}

const is = (node, name) => new RegExp(`class="(\\w+ )?${name}"`).test(node?.attributes);
const all = (node, test) => (test(node) ? [node] : (node.children ?? []).flatMap((child) => all(child, test)));
const tagged = (node, tag) => all(node, (each) => each.attributes?.split(' ')[0] === tag);

/** Bold words come out as `@name@`, and italic ones in quotes. */
function textOf(node) {
  if (typeof node === 'string') return node;
  const inner = node.children.map(textOf).join('');
  return { b: `@${inner}@`, i: `"${inner}"` }[node.attributes] ?? inner;
}

const TERM = String.raw`(?:\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|[^\s()]+)`;
const MEANINGS = [
  [/ \(rounded down\)/g, ''],
  [/−/g, '-'],
  [
    /you have ((?:"[^"]*"(?:, | and )?)+) in your (@.*?@)/g,
    (_, items, set) => `has(${set},${items.replace(' and ', ',')})`,
  ],
  [/you do not have (".*?") in your (@.*?@)/g, '!has($2,$1)'],
  [/the number of things in your (@.*?@)/g, '$1.size'],
  [/(@[^@]*@) is (not )?ticked/g, (_, name, not) => `${not ? '!' : '!!'}${name}`],
  [/the number of ticks in |your | score/g, ''],
  [/@(.*?)@/g, (_, name) => `v["${name.replaceAll(' ', '\\x20')}"]`],
  [new RegExp(`the remainder of (${TERM}) divided by (${TERM})`, 'g'), '($1-$2*Math.floor($1/$2))'],
  [new RegExp(`(${TERM}) divided by (${TERM})`, 'g'), 'Math.floor($1/$2)'],
  [new RegExp(`the lowest of (${TERM}) and (${TERM})`, 'g'), 'Math.min($1,$2)'],
  [new RegExp(`the highest of (${TERM}) and (${TERM})`, 'g'), 'Math.max($1,$2)'],
  [new RegExp(`(${TERM}) and (${TERM}) are both true or both false`, 'g'), '$1==$2'],
  [/ is (\S+) or more/g, '>=$1'],
  ...Object.entries({
    ' is no more than ': '<=',
    ' is at least ': '>=',
    ' is more than ': '>',
    ' is less than ': '<',
    ' is not ': '!=',
    ' is ': '==',
    ', or ': '||',
    ' and ': '&&',
    ' plus ': '+',
    ' minus ': '- ',
    ' times ': '*',
  }).map(([words, sign]) => [new RegExp(words, 'g'), sign]),
];

const NEXT_CLAUSE = /(?:, | and )(?=gain|lose|add|subtract|multiply|divide|set|tick|erase|remove|note|go to)/;
const each = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));

export class PaperReader {
  /** The adventure sheet, by its labels. */
  sheet = {};
  limits = {};

  constructor(html) {
    const book = treeOf(/<main>.*<\/main>/s.exec(html)[0]);
    this.sections = tagged(book, 'section');
    const [sheet] = all(book, (node) => is(node, 'adventure-sheet'));
    const [scores] = all(sheet, (node) => is(node, 'scores'));
    for (const row of tagged(scores, 'tr').slice(1)) {
      const [label, start, limits] = row.children.map(textOf);
      this.sheet[label] = this.value(start);
      if (limits) this.limits[label] = limits.split(' to ').map((limit) => this.value(limit));
    }
    for (const [tick, label] of tagged(sheet, 'li').flatMap((item) => each(textOf(item), /^(✓?) @(.*)@$/g)))
      this.sheet[label] = !!tick;
    for (const [label, items] of each(textOf(sheet), /(\w+)\s+At the start(".*"|nothing)/g))
      this.sheet[label] = new Set(each(items, /"(.*?)"/g).flat());
    for (const [number] of each(textOf(sheet), /@(\d+)@/g)) this.sheet[`box ${number}`] = 0;
  }

  value(words) {
    const code = MEANINGS.reduce((text, [pattern, meaning]) => text.replace(pattern, meaning), words);
    return new Function('v', 'has', `return ${code}`)(this.sheet, (set, ...items) =>
      items.every((item) => set.has(item)),
    );
  }

  /** `run` remembers whether a condition just before was met. */
  meets(lead, run) {
    const [, otherwise, condition] = /^(Otherwise,? ?)?(?:if (.*))?:$/i.exec(lead);
    if (otherwise && run.isMet) return false;
    return (run.isMet = !condition || this.value(condition));
  }

  write(name, value) {
    const [low, high] = this.limits[name] ?? [];
    this.sheet[name] = low === undefined ? value : Math.max(low, Math.min(high, value)) + 0;
  }

  obeyClause(clause) {
    const { sheet } = this;
    const names = each(clause, /@(.*?)@/g).flat();
    const items = each(clause, /"(.*?)"/g).flat();
    const [first, last] = [names[0], names.at(-1)];
    const change = (sign) =>
      each(clause, /(\d+) @(.*?)@/g).forEach(([by, name]) => this.write(name, sheet[name] + sign * by));
    const verbs = [
      [/^gain /i, () => change(1)],
      [/^lose /i, () => change(-1)],
      [
        /^(?:tick|add a tick to) /i,
        () => names.forEach((name) => (sheet[name] = /^box/.test(name) ? sheet[name] + 1 : true)),
      ],
      [/^erase the tick /i, () => names.forEach((name) => (sheet[name] = false))],
      [/^add "/i, () => items.forEach((item) => sheet[last].add(item))],
      [/^remove "/i, () => items.forEach((item) => sheet[last].delete(item))],
      [/^remove everything/i, () => sheet[last].clear()],
      [/^add (.*) to your/i, (by) => this.write(last, sheet[last] + this.value(by))],
      [/^subtract (.*) from your/i, (by) => this.write(last, sheet[last] - this.value(by))],
      [/^multiply your @.*?@ by (.*)/i, (by) => this.write(first, sheet[first] * this.value(by))],
      [/^divide your @.*?@ by (.*)/i, (by) => this.write(first, Math.floor(sheet[first] / this.value(by)))],
      [/^set your @.*?@ to (.*)/i, (to) => this.write(first, this.value(to))],
      [/^note (\d+)/i, (number) => (sheet['Way back'] = Number(number))],
      [/^go to the passage/i, () => (this.noted = sheet[first])],
    ];
    const [pattern, act] = verbs.find(([verb]) => verb.test(clause)) ?? [];
    if (!pattern) throw new Error(`What does "${clause}" mean?`);
    act(pattern.exec(clause)[1]);
  }

  obey(instruction) {
    const run = {};
    for (const [lead, within, sentence] of each(instruction, /\[([^:]*:) ((?:[^[\]]|\[[^\]]*\])*)\]|([^\s.[][^.]*)/g)) {
      if (sentence) sentence.split(NEXT_CLAUSE).forEach((clause) => this.obeyClause(clause));
      else if (this.meets(lead, run)) this.obey(within);
    }
  }

  /** Reads a section from top to bottom, and gives its page, its words, and its ending or its choices. */
  read(number) {
    const section = this.sections[number - 1];
    const seen = { page: /data-page="(.*?)"/.exec(section.attributes)[1], text: '', choices: [] };
    let [isStopped, readsOn] = [false, false];
    const read = (node, run) => {
      if (isStopped) return;
      if (typeof node === 'string') return void (seen.text += node);
      const lead = [node.children[0], node.children[1], node.children[1]?.children?.[0]].find((child) =>
        is(child, 'when'),
      );
      const isLed =
        is(node, 'branch') || is(node, 'maybe') || (node.attributes.startsWith('li') && lead === node.children[0]);
      if (isLed && lead && !this.meets(textOf(lead), run)) return;
      const text = textOf(node);
      if (is(node, 'when') || text === 'Read no further.') return;
      if (is(node, 'rule') && text.startsWith('Read to the end before you choose')) return void (readsOn = true);
      if (seen.choices.length && !readsOn && ['rule', 'goto', 'over'].some((name) => is(node, name)))
        throw new Error(`A reader who has already chosen misses "${text}".`);
      if (is(node, 'rule')) return this.obey(text);
      if (is(node, 'value')) return void (seen.text += this.printed(text.slice(1, -1)));
      if (is(node, 'over') || is(node, 'ending')) {
        Object.assign(seen, { choices: [], ending: /won/.test(text) ? 'win' : /lost/.test(text) ? 'lose' : 'neutral' });
        isStopped = true;
      } else if (is(node, 'goto')) {
        seen.choices = [{ node, label: '' }];
        isStopped = true;
      } else if (is(node, 'roaming') || node.attributes.startsWith('a data-choice')) {
        // The rule beside the way back.
        if (/noted as your @Way back@/.test(text) && !this.sheet['Way back']) return;
        seen.choices.push({ node, label: text.split(' (')[0] });
      } else {
        const inner = {};
        for (const child of node.children) read(child, inner);
      }
    };
    read(section, {});
    return seen;
  }

  printed(words) {
    const value = this.value(words);
    return value instanceof Set ? [...value].sort().join(' and ') || 'nothing' : value;
  }

  /** Gives the section to turn to. */
  take({ node }) {
    for (const rule of all(node, (child) => is(child, 'rule'))) this.obey(textOf(rule).slice(1, -1));
    if (is(node, 'roaming') && typeof this.noted === 'number') return this.noted;
    const link = is(node, 'roaming') ? tagged(node, 'a').find((a) => textOf(a).startsWith(`"${this.noted}"`)) : node;
    return Number(/urn to @(\d+)@/.exec(textOf(link))[1]);
  }
}
