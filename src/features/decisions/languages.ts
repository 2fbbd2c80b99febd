import { deburr, memoize } from 'es-toolkit'

// Every word of a record language. A new language is one entry in LANGUAGES.

/** Each term is the alternatives of a regular expression. Keys and headings are spelt as `keyOf` gives them. */
const ENGLISH_TERMS = {
  statusKey: '(current|decision|adr)?status',
  // The words with which a status starts.
  proposed: 'proposed|proposal|draft|pending|wip|(in |under )?(review|consideration|discussion)',
  accepted:
    'accepted|approved|implemented|implementable|active|adopted|decided|agreed|ratified|amended|merged|shipped|done|completed?|in (force|effect)|final|stale',
  partlyInForce:
    '(partly|partially) (super[sc]ee?ded|implemented)|super[sc]eded [(]?(in part|partly|partial(ly)?)|super[sc]eded by [^.;:]{1,200}? [(]?(in part|partly|partially)(?=[).]|$)',
  rejected:
    'rejected|declined|withdrawn|abandoned|not (accepted|adopted|approved|pursued)|cancell?ed|discarded|dropped|dismissed|denied|won.?t (do|fix|implement)',
  deprecated:
    'deprecated|retired|obsoleted?|archived|reverted|reversed|revoked|rescinded|repealed|retracted|overturned|rolled back|migrated(?! from)|discontinued|decommissioned|outdated|inactive|void(ed)?|no longer (in force|in use|valid|applies|applicable|relevant|active|used)',
  superseded: '((provisionally|fully|effectively|now) )?super[sc]ee?ded|replaced',

  /** `retire` fills this key. The next is only read. */
  successorKey: '(super[sc]ee?ded|replaced)by',
  otherSuccessorKey: '(deprecated|obsoleted)by|successors?',
  predecessorKey: 'super[sc]edes|replaces|obsoletes',
  /** A sentence is searched for the two phrases only on a line that has one of these. */
  supersessionStem: 'super[sc]e|replace|deprecated|obsoleted',
  supersededByPhrase: String.raw`(super[sc]ee?ded|replaced|deprecated|obsoleted)( (on )?\d{4}-\d\d-\d\d)?[*_]{0,2}[ -](by|in favou?r of)`,
  supersedesPhrase: 'super[sc]edes|replaces',
  inPart: String.raw`\b(in part|part(ial)?ly|partial|parts? of|portions?|sections?|clauses?|aspects?|amend(s|ed)|except|on (the|this|that|one) [\w -]{0,40}point|with (respect|regard) to|as regards)\b|(?<!-)\bonly\b(?!-)|^['’]s\b|^\W{0,3}(for|on|regarding) (?!\d)`,
  part: 'half|parts?|portions?|sections?|clauses?|aspects?|paragraphs?|(phase|step|stage|point|item|rule|decision) #?[0-9]+',
  nothing: 'none|n/?a|null|nil|nothing|not (yet|applicable)|no (one|adr|record)|tb[dc]',
  and: 'and',

  /** As a record's first heading, these are no title. */
  sectionHeading:
    'status|context(andproblemstatement)?|decision(outcome)?|consequences|summary|what|why|description|changelog|background|metadata',
  /** Under these, a label speaks of the record itself. */
  aboutHeading:
    'meta(data)?|info(rmation)?|(document|decision|adr|record)(info(rmation)?|metadata|details|record)?|header|summary|overview|details|decisionoutcome|status.*|tldr',
  contextHeading: 'context.*',
  decisionHeading: '(the)?decision(outcome)?',
  summaryHeading: 'tldr|summary|what|description|abstract',
  changelogHeading: 'changelog|changehistory|(revision|version)?history|revisions',
  /** They tell of the past, or of what might be. */
  historyHeading: '.*(changelog|history|option|alternative|rollback|revisit).*',
  /** A path under these is part of an account of how things were, or of what was done then. */
  pastHeading:
    '(technical|historical|business|decision|problem)(context|background)|(context|background|consequences).*|.*consequences|problem(statement)?|compliance|files?(changed|modified|touched|created).*|(changed|modified)files',
  reasoningHeading: '(context|rationale|consequences|why|motivation|decisiondrivers).*',
  /** An edit under these leaves the decision as it was. */
  upkeepHeading:
    '(status|links|references|related|changelog|history|amend|update|addend|confirmation|moreinformation).*|notes?|.*(revisit|validuntil|affected).*',
  template: 'template',

  createdKey: 'created(on|at|date)?|creation(date)?|datecreated|started',
  dateKey: '(version)?date',
  decidedKey:
    'decided(on|at)?|decisiondate|dateofdecision|date(accepted|decided|proposed|documented)|(accepted|proposed|approved)(on|date)?|revdate',
  updatedKey: '(last)?(updated|revised)',
  /** The day on which a review is due. Of several under the second key, the latest stands. */
  reviewKey:
    '(review|revisit|reevaluate|reconsider|reassess)(by|on|after|due|before|at|deadline)(date|on|by)?|revisit(date|in)?|resubmission|(reevaluation|reassessment)(date|due)|(scheduled|planned|target)review(date)?|tobereviewedon|dueforreview',
  nextReviewKey:
    'next(scheduled|planned)?(review|revisit|reevaluation|reassessment)(date|due|by|on|at|scheduled)?(date)?',
  lastReviewKey: 'last(review(ed)?|revisited)(on|at|date)?|reviewed(on|at|date)?|date(last)?reviewed',
  intervalKey: 'review(in|every|interval|cycle|cadence|frequency|period|schedule)|revisitevery',
  reviewHeading:
    '(next|decision|future)?(review|revisit|reevaluation)(dates?|schedule|plan|timeline|cycle|cadence|and.*)?',
  afterDay: 'st|nd|rd|th',
  beforeMonth: 'of',
}

export type Term = keyof typeof ENGLISH_TERMS | 'beforeYear' | 'afterYear' | 'afterMonth'

/** What an edit writes. Each word must be one that the terms above read. */
export const ENGLISH_WORDING = {
  status: 'Status',
  accepted: 'Accepted',
  rejected: 'Rejected',
  superseded: 'Superseded',
  by: 'by',
  deprecated: 'Deprecated',
  was: 'was:',
  lastReview: 'Last reviewed',
  nextReview: 'Next review',
  wasDue: 'was due',
  renewed: 'renewed',
}

export type Wording = typeof ENGLISH_WORDING

export interface Language extends Partial<Record<Term, string>> {
  /** The twelve names, without accents and with spaces between them. Any three or more first letters stand for one. */
  months?: string
  /** Without it, a record is answered in English. */
  writes?: Wording
}

export const LANGUAGES: Record<string, Language> = {
  english: {
    ...ENGLISH_TERMS,
    months: 'january february march april may june july august september october november december',
    writes: ENGLISH_WORDING,
  },
  french: {
    statusKey: 'statut|état',
    proposed: 'proposée?|brouillon',
    accepted: 'acceptée?|approuvée?|validée?|adoptée?',
    rejected: 'rejetée?|refusée?|annulée?|abandonnée?',
    deprecated: 'dépréciée?|obsolète|abrogée?|caduc|caduque',
    superseded: 'remplacée?',
    successorKey: 'remplacée?par',
    predecessorKey: 'remplace',
    supersessionStem: 'remplac',
    supersededByPhrase: 'remplacée?[*_]{0,2} par',
    supersedesPhrase: 'remplace',
    inPart: 'en partie|partiellement',
    nothing: 'aucune?|néant',
    and: 'et',
    sectionHeading: 'statut|contexte|décision',
    aboutHeading: 'statut.*',
    decisionHeading: 'décision',
    pastHeading: 'contexte.*|conséquences.*',
    upkeepHeading: 'statut.*',
    template: 'modèle',
    createdKey: 'création|datedecréation',
    afterDay: 'er',
    months: 'janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre',
    nextReviewKey: 'prochaine(révision|revue)',
    lastReviewKey: 'dernièrerevue',
    writes: {
      status: 'Statut',
      accepted: 'Accepté',
      rejected: 'Rejeté',
      superseded: 'Remplacé',
      by: 'par',
      deprecated: 'Déprécié',
      was: 'auparavant :',
      lastReview: 'Dernière revue',
      nextReview: 'Prochaine revue',
      wasDue: 'prévue le',
      renewed: 'reconduit le',
    },
  },
  german: {
    proposed: 'vorgeschlagen|entwurf',
    accepted: 'akzeptiert|angenommen',
    rejected: 'abgelehnt|verworfen|zurückgezogen',
    deprecated: 'veraltet|überholt|aufgehoben',
    // "Ersetzt ADR-1" is said by the successor.
    superseded: String.raw`abgelöst|ersetzt(?= (durch|von|am|seit)\b|[. ]*$| ?[(,;]| [–—-] | \d{4}-\d\d-| \d\d?\.\d)`,
    successorKey: '(ersetzt|abgelöst)(durch|von)',
    predecessorKey: 'ersetzt',
    supersessionStem: 'ersetzt|abgelöst',
    supersededByPhrase: String.raw`(ersetzt|abgelöst)( am [\d.-]{8,10})?[*_]{0,2} (durch|von)`,
    supersedesPhrase: 'ersetzt(?= (?!am ))',
    inPart: 'teilweise|zum Teil',
    nothing: 'keine[nrs]?',
    and: 'und',
    decisionHeading: 'entscheidung',
    pastHeading: 'kontext.*|hintergrund|konsequenzen|folgen',
    template: 'vorlage',
    createdKey: 'erstellt',
    dateKey: 'datum',
    months: 'januar februar marz|maerz april mai juni juli august september oktober november dezember',
    nextReviewKey: 'nächste(über)?prüfung|nächstesreview|wiedervorlage',
    lastReviewKey: 'letzte(über)?prüfung|zuletztgeprüft',
    writes: {
      status: 'Status',
      accepted: 'Akzeptiert',
      rejected: 'Abgelehnt',
      superseded: 'Abgelöst',
      by: 'durch',
      deprecated: 'Veraltet',
      was: 'zuvor:',
      lastReview: 'Letzte Prüfung',
      nextReview: 'Nächste Prüfung',
      wasDue: 'fällig war',
      renewed: 'bestätigt am',
    },
  },
  spanish: {
    statusKey: 'estado',
    proposed: 'propuest[oa]',
    accepted: 'aceptad[oa]',
    rejected: 'rechazad[oa]|cancelad[oa]|descartad[oa]',
    deprecated: 'obsolet[oa]|revertid[oa]|derogad[oa]',
    superseded: 'reemplazad[oa]',
    supersessionStem: 'reemplaz',
    supersededByPhrase: 'reemplazad[oa][*_]{0,2} por',
    inPart: 'parcialmente|en parte',
    nothing: 'ningun[oa]',
    decisionHeading: 'decisión',
    pastHeading: 'contexto.*|antecedentes|consecuencias.*',
    dateKey: 'fecha',
    beforeMonth: 'de',
    beforeYear: 'de',
    months: 'enero febrero marzo abril mayo junio julio agosto septiembre|setiembre octubre noviembre diciembre',
    nextReviewKey: 'próximarevisión',
    lastReviewKey: 'últimarevisión',
    writes: {
      status: 'Estado',
      accepted: 'Aceptado',
      rejected: 'Rechazado',
      superseded: 'Reemplazado',
      by: 'por',
      deprecated: 'Obsoleto',
      was: 'antes:',
      lastReview: 'Última revisión',
      nextReview: 'Próxima revisión',
      wasDue: 'prevista para',
      renewed: 'renovado el',
    },
  },
  portuguese: {
    statusKey: 'estado',
    proposed: 'propost[oa]',
    accepted: 'aceit[oa]|aprovad[oa]',
    rejected: 'rejeitad[oa]',
    deprecated: 'obsolet[oa]',
    superseded: 'substituíd[oa]',
    supersessionStem: 'substituí',
    supersededByPhrase: 'substituíd[oa][*_]{0,2} (por|pel[oa])',
    nothing: 'nenhuma?',
    decisionHeading: 'decisão',
    pastHeading: 'contexto.*|consequências.*',
    dateKey: 'data',
    beforeMonth: 'de',
    beforeYear: 'de',
    months: 'janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro',
    nextReviewKey: 'próximarevisão',
    lastReviewKey: 'últimarevisão',
    writes: {
      status: 'Estado',
      accepted: 'Aceito',
      rejected: 'Rejeitado',
      superseded: 'Substituído',
      by: 'por',
      deprecated: 'Obsoleto',
      was: 'antes:',
      lastReview: 'Última revisão',
      nextReview: 'Próxima revisão',
      wasDue: 'prevista para',
      renewed: 'renovado em',
    },
  },
  italian: { statusKey: 'stato' },
  russian: {
    statusKey: 'статус',
    proposed: 'предложено?|черновик',
    accepted: 'принято?',
    rejected: 'отклонено?|отменено?',
    deprecated: 'устарело?',
    superseded: 'заменено?',
    supersessionStem: 'замен[её]н',
    supersededByPhrase: 'замен[её]но?[*_]{0,2} на',
    decisionHeading: 'решение',
    pastHeading: 'контекст.*|последствия',
    dateKey: 'дата',
    nextReviewKey: 'следующийпересмотр',
    lastReviewKey: 'последнийпересмотр',
    writes: {
      status: 'Статус',
      accepted: 'Принято',
      rejected: 'Отклонено',
      superseded: 'Заменено',
      by: 'на',
      deprecated: 'Устарело',
      was: 'ранее:',
      lastReview: 'Последний пересмотр',
      nextReview: 'Следующий пересмотр',
      wasDue: 'срок был',
      renewed: 'продлено',
    },
  },
  chinese: {
    statusKey: '状态|狀態',
    proposed: '提议',
    accepted: '已接受',
    rejected: '已拒绝|已否决|已取消',
    deprecated: '已废弃|已?废止|废弃|已?弃用|已撤销|已?作废|已廢止|已廢棄',
    superseded: '已取代',
    decisionHeading: '决策',
    pastHeading: '背景.*|上下文|后果|後果|影响',
    dateKey: '日期',
    afterYear: '年',
    afterMonth: '月',
    nextReviewKey: '下次(复审|评审)',
    lastReviewKey: '上次(复审|评审)',
    writes: {
      status: '状态',
      accepted: '已接受',
      rejected: '已拒绝',
      superseded: '已取代',
      by: '→',
      deprecated: '已废弃',
      was: '原为:',
      lastReview: '上次复审',
      nextReview: '下次复审',
      wasDue: '原定',
      renewed: '已续期',
    },
  },
  japanese: {
    statusKey: 'ステータス',
    proposed: '提案中?',
    accepted: '承認済み?|採用',
    rejected: '却下|取り下げ|撤回',
    deprecated: '非推奨|廃止',
    superseded: '置き換え',
    decisionHeading: '決定',
    pastHeading: '背景.*|コンテキスト|文脈|結果|影響',
    dateKey: '日付',
    afterYear: '年',
    afterMonth: '月',
    nextReviewKey: '次回(見直し|レビュー)',
    lastReviewKey: '最終(見直し|レビュー)',
    writes: {
      status: 'ステータス',
      accepted: '承認済み',
      rejected: '却下',
      superseded: '置き換え',
      by: '→',
      deprecated: '非推奨',
      was: '以前:',
      lastReview: '最終見直し',
      nextReview: '次回見直し',
      wasDue: '期限',
      renewed: '更新',
    },
  },
  korean: {
    statusKey: '상태',
    proposed: '제안됨?',
    accepted: '승인됨?|채택됨?',
    rejected: '거부됨?',
    deprecated: '폐기됨?|철회됨?|취소됨?',
    superseded: '대체됨',
    inPart: '부분|일부|개정',
    decisionHeading: '결정',
    pastHeading: '맥락|배경|컨텍스트|결과',
    summaryHeading: '맥락과결정',
    dateKey: '날짜|작성일',
    afterYear: '년',
    afterMonth: '월',
    nextReviewKey: '다음검토',
    lastReviewKey: '마지막검토',
    writes: {
      status: '상태',
      accepted: '승인됨',
      rejected: '거부됨',
      superseded: '대체됨',
      by: '→',
      deprecated: '폐기됨',
      was: '이전:',
      lastReview: '마지막 검토',
      nextReview: '다음 검토',
      wasDue: '기한',
      renewed: '갱신',
    },
  },
}

/** These terms in every language, as one group of a regular expression. Records mix languages, so all are read at once. */
export function wordsFor(...terms: Term[]): string {
  const words = Object.values(LANGUAGES).flatMap((language) => terms.flatMap((term) => language[term] ?? []))
  return `(?:${words.join('|')})`
}

/** Matches a key or a heading that is one of these terms, and nothing more. */
export function keyFor(...terms: Term[]): RegExp {
  return new RegExp(`^${wordsFor(...terms)}$`)
}

/** The month, from 1, that a word names or abbreviates in any language. */
export const monthNamed = memoize((word: string): number | undefined => {
  const start = deburr(word).toLowerCase()
  const fits = (names: string): boolean => names.split('|').some((name) => name.startsWith(start))
  return Object.values(LANGUAGES)
    .map(({ months = '' }) => months.split(' ').findIndex(fits) + 1)
    .find((month) => month > 0)
})

/** One word of what edits write, in every language, as one group of a regular expression. */
export function writtenFor(word: keyof Wording): string {
  return `(?:${Object.values(LANGUAGES)
    .flatMap(({ writes }) => writes?.[word] ?? [])
    .join('|')})`
}
