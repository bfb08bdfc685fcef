/** The shapes of docs/developing/protocol.md. Only the type checker reads this file. */

/**
 * @typedef {object} Layout
 * @property {string} name
 * @property {string} title
 * @property {number} piles
 * @property {string[]} foundations
 * @property {boolean} big_pile
 * @property {number[]} levels
 * @property {number | null} daily_level
 * @property {Record<number, number>} turns
 * @property {boolean} shuffles
 * @property {boolean} has_guide
 * @property {boolean} twins
 * @property {boolean} original
 * @property {boolean} own Whether it is not one of the five. `name` then holds its definition.
 * @property {string[]} ranks Those of a full foundation, from the bottom.
 * @property {string} highest The rank that is highest on the piles.
 * @property {Position} opening
 * @property {Record<string, string>} own_rules
 * @property {Record<string, string[]>} rule_values
 * @property {Record<string, string[]>} looser_values
 * @property {Record<string, string[]>} goes_on
 */

/**
 * @typedef {object} Position A board, in the protocol's words.
 * @property {{hidden: number, cards: string[]}[]} piles
 * @property {string[][]} foundations
 * @property {number | null} deals_left
 * @property {number | null} passes_left
 * @property {string | null} empty_takes The only rank that an empty pile takes, if any.
 * @property {boolean} cards_come_back
 */

/**
 * @typedef {object} Move
 * @property {string} move
 * @property {"build" | "up" | "back" | "draw" | "shuffle"} kind
 * @property {number} source
 * @property {number} target
 * @property {number} count
 */

/**
 * @typedef {object} Progress
 * @property {number} id
 * @property {string} game
 * @property {number | null} level
 * @property {string} rules
 * @property {boolean} shuffles
 * @property {string | null} deal
 * @property {string | null} daily
 * @property {"easy" | "medium" | "hard" | null} difficulty
 * @property {"playing" | "stuck" | "won"} status
 * @property {boolean} under_way
 * @property {number} move_count
 * @property {number} seconds
 * @property {boolean} ticking
 * @property {number | null} clock_runs_for
 * @property {number} points
 * @property {string} points_text
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} can_finish
 * @property {boolean} real Whether it is played along with real cards.
 * @property {boolean} has_unknown
 * @property {boolean} racing Whether it has the cards of a race that goes on.
 * @property {Move[]} legal
 * @property {Move[]} last
 * @property {Exercise | null} exercise
 * @property {string | null} played_by
 * @property {boolean} came_won
 * @property {{names: string[], text: string} | null} rivals
 * @property {boolean} can_compare
 */

/**
 * @typedef {object} Exercise
 * @property {"guide" | "decision" | "drill" | "endgame"} kind
 * @property {"open" | "judging" | "solved" | "failed" | "shown" | "unjudged"} result
 * @property {number} moves
 * @property {string} title
 * @property {string} text
 * @property {string[]} details
 * @property {Move | null} move
 * @property {string | null} move_text
 * @property {string[]} big_pile
 */

/**
 * @typedef {{kind: Exercise["kind"], theme: string | null, name: string | null, weak: boolean,
 *   numbers: number[], solved: number[]}} ExerciseGroup
 * @typedef {{game?: string | null, kind?: Exercise["kind"], theme?: string | null,
 *   number?: number}} Wish Which exercise is wanted.
 */

/**
 * @typedef {object} Costs
 * @property {{heading: string, themes: {theme: string, name: string, text: string, rule: string,
 *   drilled_in: string | null}[]}[]} weaknesses
 * @property {{game: string, points: number[], compared: number, text: string,
 *   direction: "falling" | "rising" | "unclear" | null}[]} trends
 * @property {number} waiting
 * @property {string[]} notes
 */

/** @typedef {Position & Progress} Game */

/**
 * @typedef {object} State
 * @property {number | null} table
 * @property {string} name
 * @property {string | null} player
 * @property {boolean} mine
 * @property {string[]} present
 * @property {string} revision
 * @property {"move" | "undo" | "redo" | "start" | "resume" | "clear" | "sync"} cause
 * @property {Move[]} moves
 * @property {string} text
 * @property {Game | null} game
 * @property {"daily" | "race" | null} veil Why a game that lies here is not shown.
 * @property {{id: number, can_compare: boolean} | null} given_up
 * @property {BehindVeil | null} behind_veil
 */

/**
 * @typedef {{won: boolean, who: string, why: string,
 *   way: "play" | "resume" | "guest" | "wait" | "out" | "race_on"}} BehindVeil
 */

/** @typedef {"winnable" | "lost" | "unknown"} Verdict */

/**
 * @typedef {object} Subject The game that a review or a past position is about.
 * @property {number} game_id
 * @property {string} game
 * @property {string} name
 * @property {number | null} level
 * @property {string} rules
 * @property {string | null} deal
 * @property {string | null} daily
 * @property {number} length
 * @property {string} title
 * @property {boolean} running
 * @property {boolean} can_retry
 */

/**
 * @typedef {{start: number, end: number, chance: number, cost: number, luck: number,
 *   mistake: boolean}} Decision
 */

/** @typedef {"played" | "better" | "guess"} Way */

/** @typedef {[first: number, last: number]} Reach The positions on a way that can be shown. */

/** @typedef {[pile: number, height: number][]} Marked */

/**
 * @typedef {{start: number, end: number, played: Reach, better: Reach, guess: Reach | null,
 *   chance: number, cost: number, title: string, span: string, note: string,
 *   sentences: string[]}} Lesson
 */

/**
 * @typedef {Subject & {complete: boolean, curve: [after: number, chance: number][],
 *   decisions: Decision[], lessons: Lesson[], summary: string, habit: string, start: number,
 *   last_winnable: number | null, first_lost: number | null, cause: string | null,
 *   better: Move | null, text: string, way_on: string,
 *   blocked: {after: number, text: string} | null}} Review
 */

/**
 * @typedef {object} Stats
 * @property {number} points
 * @property {string} title
 * @property {string | null} next_title
 * @property {number | null} next_points
 * @property {number} daily_streak
 * @property {(Variant & {played: number, won: number, streak: number, best_streak: number,
 *   best_seconds: number | null, points: number})[]} rows
 * @property {(Variant & {won: boolean, points: number, finished: number})[]} recent
 * @property {number} uncounted
 * @property {Costs} costs
 */

/** @typedef {{game: string, level: number | null, rules: string}} Variant */

/**
 * @typedef {{id: number, note: string, moves: number, seconds: number, points: number, when: number,
 *   state: "running" | "aside" | "won" | "lost" | "dictated" | "uncounted",
 *   played_by: string | null, can_share: boolean}} Attempt
 * @typedef {Variant & Attempt & {deal: string | null, daily: string | null, last_played: number,
 *   attempts: number, others: Attempt[]}} PastGame A deal, with the game that stands for it.
 */

/**
 * @typedef {{key: string, name: string, outcome: string, moves: number, seconds: number,
 *   aid: string, cost: string, luck: string, curve: [after: number, chance: number][],
 *   parts_after: [own: number, theirs: number] | null, parting: string[]}} Compared
 * @typedef {{name: string, label: string, ahead: number, behind: number, level: number,
 *   open: number}} Score
 */

/**
 * @typedef {object} SharedTable
 * @property {number} number
 * @property {string} game
 * @property {string | null} player
 * @property {boolean} running
 * @property {number} moves
 * @property {string[]} present
 */

/** @typedef {{id: number, title: string, names: string[]}} OpenRace */

/**
 * @typedef {{name: string, up: number, place: number | null, table: number | null, text: string,
 *   state: "ready" | "playing" | "away" | "won" | "gave_up" | "unfinished"}} Racer
 * @typedef {{id: number, title: string, stage: "gathering" | "countdown" | "running" | "over",
 *   starts_in: number | null, cards: number, racers: Racer[], summary: string, entered: boolean,
 *   game_id: number | null}} Race
 */

/** @typedef {{place: number | null, name: string, own: boolean}} Placed */

/**
 * @typedef {{game: string, players: string, own_game: number | null, lines: (Placed & {
 *   result: "won" | "playing" | "gave_up" | "solution" | "seen" | "late" | "unfinished",
 *   seconds: number | null, moves: number | null, helped: boolean, ended: boolean,
 *   remark: string})[]}} DayBoard
 * @typedef {{game: string, players: string, lines: (Placed & {points: number, wins: number,
 *   tried: number, seconds: number, remark: string})[]}} WeekBoard
 */

/**
 * @typedef {object} Events What the server sends, by `type`.
 * @property {{shared: boolean, name: string | null, guest: boolean, version: string, tab: string,
 *   games: Layout[]}} hello
 * @property {{language: string, values: Record<string, string>,
 *   house_rules: Record<string, string>, patiences: {game: string}[]}} settings
 * @property {{games: Layout[]}} layouts
 * @property {{title: string, game: string, html: string, typed_html: string}} own_rules
 * @property {State} state
 * @property {{code: string, text: string}} notice
 * @property {{lines: string[], asking: boolean}} lines
 * @property {{line: string, options: string[]}} completions
 * @property {{page: number | null}} manual
 * @property {{step: number, pile: number | null, move: Move | null, code: string | null,
 *   aim: string | null, blocked: boolean, draws: number, text: string}} hint
 * @property {{has_plan: boolean, tempting: string | null, lines: string[]}} why
 * @property {{moves: string[], way: Way, after: number, board: Position, legal: Move[],
 *   ended: boolean, next: Move | null, marked: Marked, heading: string, text: string}} trial
 * @property {{moves: string[], mistake: boolean, title: string, note: string, sentences: string[],
 *   better: Reach | null, guess: Reach | null}} comparison
 * @property {{text: string, stages: {aim: string, moves: {move: Move, text: string}[]}[]}} plan
 * @property {{verdict: Verdict, live: boolean, text: string}} verdict
 * @property {{chance: number | null, figure: string | null, live: boolean, text: string}} chance
 * @property {{start: number, length: number, text: string}} solution
 * @property {{share: number}} progress
 * @property {Review} review
 * @property {Subject & {after: number, plan: number | null, way: Way, board: Position,
 *   next: Move | null, better: Move | null, marked: Marked, heading: string, text: string}} position
 * @property {{filename: string, text: string}} record
 * @property {Stats} stats
 * @property {Costs} costs
 * @property {{game: string, groups: ExerciseGroup[], waiting: number, notes: string[]}} exercises
 * @property {{games: PastGame[], page: number, more: boolean, only_unfinished: boolean,
 *   unfinished: number}} games
 * @property {{game: string, level: number | null, month: string, today: string, first: string,
 *   last: string, streak: number, days: Record<string, "won" | "lost" | "open">}} calendar
 * @property {{filename: string, text: string, more: boolean, complaint: string | null}} backup
 * @property {{names: string[]}} damaged_files
 * @property {{game_id: number, complete: boolean, lines: string[], legend: string,
 *   link: string | null, name: string, obstacle: string | null}} result
 * @property {{game_id: number, text: string, link: string}} challenge
 * @property {{scores: Score[], page: number, more: boolean,
 *   duels: {id: number, title: string, text: string, open: boolean}[]}} friends
 * @property {{game_id: number, stage: number, complete: boolean, title: string, verdict: string,
 *   notes: string[], length: number, games: Compared[]}} side_by_side
 * @property {Subject & {key: string, after: number, moves: number, board: Position,
 *   next: Move | null, heading: string, text: string}} replay
 * @property {{base64: string, more: boolean}} damaged_file
 * @property {{tables: SharedTable[], races: OpenRace[], lobby: string[], can_resume: boolean}} tables
 * @property {{race: Race | null, asked: boolean, codes: string[], text: string}} race
 * @property {{name: string, text: string}} invitation
 * @property {{overall: (Placed & {points: number, title: string})[] | null, week: boolean,
 *   day: string, earlier: string | null, later: string | null, page: number, pages: number,
 *   period: string, labels: Record<"earlier" | "later" | "previous" | "next" | "page", string>,
 *   days: DayBoard[], weeks: WeekBoard[], notes: string[]}} ranking
 * @property {{name: string, text: string, to: string | null}} said
 * @property {object} account
 */

/** @typedef {{type: string} & Record<string, unknown>} Message */

/** @typedef {{moves: string[], sentences: string[]}} Warning */

/** @typedef {{game: string, piles: number[], possible: string[], moves: string}} Wanted */

/**
 * @typedef {{code: string, text: string, confirm?: boolean, warning?: Warning,
 *   wanted?: Wanted}} Refusal
 */

export {};
