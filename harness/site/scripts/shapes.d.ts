// The types of the data from Python. They mirror harness/analysis/ and harness/browser/tasks.py.

/** Line, column, end line, end column. Lines count from 1, columns in code points from 0. */
type Span = [number, number, number, number];
/** Text, and the CSS classes that colour it. */
type Piece = [string, string];

interface Listing {
  summary: string;
  lines: Piece[][];
  concepts: Record<string, Span[]>;
}

interface ValuesPanel {
  shape: "values";
  title: string;
  rows: { name: string; value: string; changed: boolean; before: string | null }[];
}
interface TablePanel {
  shape: "table";
  title: string;
  columns: string[];
  rows: { cells: string[]; changed: boolean }[];
}
interface StepsPanel {
  shape: "steps";
  title: string;
  rows: { label: string; text: string; span: Span | null; before: string | null }[];
}
interface GraphPanel {
  shape: "graph";
  title: string;
  nodes: { name: string; current: boolean }[];
  edges: { source: string; target: string; label: string; taken: boolean }[];
}
type Panel = ValuesPanel | TablePanel | StepsPanel | GraphPanel;

interface Turn {
  screen: string;
  spans: Span[];
  cut: boolean;
  panels: Panel[];
}
interface End {
  state: "reading" | "exited" | "busy" | "asleep" | "flooding";
  status: number | null;
  stderr?: string;
}
interface Inside {
  turns: Turn[];
  end: End;
}
interface Replay {
  screens: string[];
  end: End;
}

type GameName = "gallows" | "banner";
type Outcome = "passed" | "failed" | "skipped" | "not-run";

/** A breach of a style's rule has no scenario or cause. */
interface Failure {
  scenario?: string;
  rule: string;
  cause?: string;
  heading: string;
  explanation: string;
  advice: string;
  hint: string;
  remark: string;
  line: number | null;
}
/** The state of a check that is still running. */
interface Progress {
  stages: Record<string, Outcome>;
  failure: Failure | null;
}
interface Mark {
  stated: string;
  /** Each part's name, its points as "3 of 5", and its working. */
  parts: [string, string, string][];
  notes: string[];
}
interface Verdict extends Progress {
  /** Why each skipped scenario was skipped. */
  skipped: Record<string, string>;
  mark: Mark | null;
  success: string; // the headline, if nothing failed
  caveat: string; // why the teacher's result may differ, or ""
  evidence: Partial<Record<"inputs" | "expected" | "actual" | "stderr" | "traceback", Piece[]>>;
  printed: Piece[];
}

/** The data embedded in both pages. */
interface PageData {
  concepts: Record<string, string>;
  sample: { words: string; seed: string; guesses: Record<GameName, string[]> };
  /** The styles of each family. These and `variants` are in the order for learning. */
  families: Record<string, string[]>;
  variants: Record<string, { listing: Listing; recorded: Record<GameName, Inside> }>;
  /** The styles that have a page in Read. The comparison page has no Read, so it lists none. */
  stylePages: string[];
  trials: {
    asked: Record<string, string>;
    rules: string;
    limits: string;
    cells: Record<
      string,
      Record<string, { lines: number | null; code: Piece[][]; reason: string }>
    >;
  };
  changes: {
    asked: Record<string, string>;
    meanings: Record<string, string>;
    limits: string;
    cells: Record<string, Record<string, { cost: Record<string, number>; diff: string }>>;
  };
  figures: {
    meanings: Record<string, string>;
    rows: Record<string, Record<string, number>>;
    support: Record<string, number>;
  };
}

/** The data embedded in the playground. */
interface Site extends PageData {
  /** The keys for the site's own word list. */
  alphabet: string[];
  /** The name of each language, by its code. */
  languages: Record<string, string>;
  coursework: {
    stages: Record<string, string>;
    starters: Record<string, string>;
    style: string;
    files: Texts;
    assignment: string;
    lesson: string;
    game: string[];
    games: GameName[];
  };
}

/** File contents by file name. */
type Texts = Record<string, string>;
interface TurnId {
  scenario: string;
  turn: number;
}
interface Setting {
  program: string;
  game: GameName;
  seed: string;
  words: string | null;
  typed: string[];
}

/** For each task, the types of its request and its response. */
interface Tasks {
  run: [{ argv: string[]; typed: string[]; seed: string }, Replay];
  play: [Setting, Replay];
  look: [Setting, Inside];
  alphabet: [{ words: string }, string[]];
  clean: [{ words: string; game: GameName; language: string }, { text: string; notes: string[] }];
  listing: [{ program: string }, Listing];
  command: [
    { argv: string[]; columns: number },
    { status: number; written: Texts; options: string[] },
  ];
  prepare: [object, null];
  check: [{ ticket: number; argv: string[]; stalled: TurnId[] }, Verdict];
  trial: [{ ticket: number; argv: string[] }, null];
}

/** A message from the worker. "turn" and "rest" start and stop the timer of a turn. */
type WorkerMessage =
  | { kind: "loading"; bytes: number }
  | { kind: "ready" }
  | { kind: "broken"; message: string }
  | ({ kind: "turn"; seconds: number } & TurnId)
  | { kind: "rest" }
  | { kind: "output"; text: string }
  | ({ kind: "progress" } & Progress)
  | { kind: "finding"; text: string; lines: number[] }
  | { kind: "pause" }
  | { kind: "bloated" }
  | { kind: "answer"; value: unknown }
  | { kind: "refusal"; message: string };

/** One view of a page. `show` is called whenever its address changes. */
interface View {
  element: HTMLElement;
  show(address: URLSearchParams): void;
  /** Scroll to the thing that the address opens. */
  reveal?(address: URLSearchParams): unknown;
}
