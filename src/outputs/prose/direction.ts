const RIGHT_TO_LEFT = /^(Adlm|Arab|Aran|Hebr|Mand|Mend|Nkoo|Rohg|Samr|Syrc|Thaa|Yezi)$/;

/** The `dir` for a `lang`. It follows the script, so `az-Arab` runs from the right and `ar-Latn` does not. */
export function directionOf(lang: string): 'ltr' | 'rtl' {
  // Loading the tables of languages takes longer than building a small story.
  if (/^en(-[a-z]{2})?$/i.test(lang)) return 'ltr';
  try {
    return RIGHT_TO_LEFT.test(new Intl.Locale(lang).maximize().script ?? '') ? 'rtl' : 'ltr';
  } catch {
    return lang.includes('-') ? directionOf(lang.split('-')[0]) : 'ltr';
  }
}
