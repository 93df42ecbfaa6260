// What the host's routes and sockets send. `request` and `listen` look a reply's type up by its route.

import type {
  CardsOverview,
  CompetitionLine,
  DrillView,
  HighScoreBoards,
  LeaderboardLine,
  PhoneView,
  PlayerView,
  PlayLine,
  RatedSummary,
  Rules,
  SavedCardGame,
  SeasonView,
  SeatsView,
  Shape,
  ShootingView,
  State,
  Table,
  TableSettings,
  TableSummary,
  Team,
  TokenView,
  TournamentView,
  VenueView,
  VoidedGame,
  WebhookView,
  Zone,
} from "./protocol.js";
import type { Layout, PieceKind, Point, PuckRole } from "./types.js";

export type Level = TableSettings["level"];
export type Levels = Record<Level, { name: string; rules: Rules }>;

// Players and seats

/** `url` and `qr` are null when phones cannot reach the host, and `problem` says why. */
export interface Invitation {
  url: string | null;
  code: string | null;
  qr: string | null;
  problem: string | null;
  owner_code: string | null;
  screen: string | null;
}

export type OwnerTable = { table_id: string; state: State | null; seats: SeatsView };
export type ListedPlayer = PlayerView & { has_phone: boolean; has_joined: boolean; has_pin: boolean };
export type MovingLink = { link: string; url: string; qr: string; lasts_s: number };

// Records

export interface Story extends RatedSummary {
  settings: Partial<TableSettings>;
  box: Record<Team, Record<string, number>>;
  plays: PlayLine[];
  layout: Layout | null;
}

export type KeptClip = { play: number; table_id: string; shot_id: string };
export type Audience = "anyone" | "players" | "screens";
export type VideoChoices = { pictures: Audience; clips_mb: number; clips: number; used_mb: number };

// The virtual table

export type WaitingPuck = Point & { kind: PieceKind; area: number[] };
export type Knock = Point & { time: number; against: "wall" | "puck" | "blocker"; speed: number };
/** Each sample is [x, y, heading, fallen]. */
export type Track = { role: PuckRole | "blocker"; kind: PieceKind; samples: number[][] };
export type Slide = { id: string; rate: number; seconds: number; tracks: Track[]; knocks: Knock[] };
export type VirtualMove = "flick" | "blitz" | "blocker" | "ready";

export interface Scene {
  step: "warming" | "waiting" | "defense" | "offense" | "sliding";
  play: string | null;
  turn: Team | null;
  moves: VirtualMove[];
  puck: WaitingPuck | null;
  blitz: WaitingPuck | null;
  blockers: (Point & { movable: boolean })[];
  faded: string[];
  slide: Slide | null;
  trouble: string | null;
}

export interface VirtualOverview {
  player: PlayerView | null;
  mine: string | null;
  tables: { table_id: string; seats: SeatsView }[];
  layout: Layout;
  puck: WaitingPuck;
  may_bring_table: boolean;
}

// Setting up

export interface Calibration {
  position: number[];
  error_mm: number;
  checks: object[];
  warnings: string[];
  sentences: string[];
  needs_lens: boolean;
  stickers: number;
  fair_miss_mm: number;
  expected_mm: number[][];
  marks: { kind: string; pixels: number[][] }[];
  corners: number[][];
  best_spot: number[];
  crosshairs: (Point & { zone: string })[];
}

/** What the pages keep on the host of what is half done. */
export interface Notes {
  step?: string;
  unit?: "mm" | "in";
  another?: boolean;
  size?: { name?: string; length?: number; width?: number };
  corners?: number[][];
  unseen?: boolean;
  height?: number;
  capturing?: boolean;
  zone?: string;
  answer?: Pick<Zone, "id" | "kind" | "run" | "pass" | "yards" | "gold">;
  piece?: PieceKind;
  ruler?: { kind: PieceKind; length: number; width: number; height: number };
  drawing?: { tool: string; selected: string | null; corners?: number[][] };
  photo?: { size: number[]; corners: number[][] };
}

export interface Progress {
  chose_table: boolean;
  looked_for_zones: boolean;
  unconfirmed: Record<string, string>;
  unlearnt: PieceKind[];
  unmeasured: PieceKind[];
  learnt: PieceKind[];
  misses_mm: Record<string, number>;
  unfinished: Table | null;
  notes: Notes;
}

export interface SetupState {
  revision: number;
  progress: Progress;
  corners: number[][] | null;
  found_size: number[] | null;
  has_previous: boolean;
  mixups: { kinds: PieceKind[]; text: string; meaning: string }[];
  backdrop: { path: string; eye: number[] | null } | null;
  source: string | null;
  table: Table;
  playable: boolean;
  has_lens: boolean;
  height_mm: number | null;
  changed: boolean;
  plan_margin_mm: number;
  calibration: Calibration | null;
}

export type Camera = { source: string; name: string };
export type Finding = { topic: string; good: boolean | null; text: string; remedy: string };
export type Readiness = { refusals: Finding[]; warnings: Finding[] };
export type TrialRuling = { level: string; headline: string; text: string };

export interface LensLook {
  seen: "nothing" | "moving" | "captured" | "known" | "full";
  board: number[][] | null;
  views: { error_px: number | null; used: boolean }[];
  enough: number;
  coverage: number[][];
  rms_px: number | null;
  problem: string | null;
}

export interface Proof {
  puck: Point & { kind: PieceKind };
  kind_is_clear: boolean;
  pixel: number[];
  crosshair: { zone: string; miss_mm: number } | null;
  rulings: TrialRuling[];
}

// Routes

type Opened = { table_id: string };

interface Replies {
  "GET /api/join": Invitation;
  [route: `GET /api/join?${string}`]: Invitation;
  "POST /api/players": PlayerView;
  "GET /api/me": PlayerView & { has_pin: boolean };
  "POST /api/me/link": MovingLink;
  "POST /api/move/preview": PlayerView;
  "GET /api/levels": Levels;
  "GET /caller/clips": Record<string, string[]>;
  [route: `GET /api/tables/${string}/layout`]: Layout;
  [route: `GET /api/tables/${string}/layout?upcoming=true`]: Layout;
  [route: `GET /api/tables/${string}/seats`]: SeatsView;
  [route: `POST /api/tables/${string}/preview`]: { outcome: string };

  "GET /api/venue": VenueView;
  "GET /api/competitions": CompetitionLine[];
  [route: `GET /api/competitions/${number}`]: TournamentView;
  "GET /api/seasons": SeasonView[];
  "GET /api/tables": TableSummary[];
  [route: `GET /api/leaderboard?${string}`]: LeaderboardLine[];
  [route: `GET /api/players/${number}`]: PlayerView & { records: Record<string, LeaderboardLine> };
  [route: `GET /api/players/${number}/shooting?${string}`]: ShootingView & { layout: Layout | null };
  [route: `GET /api/high-scores?${string}`]: Record<DrillView["kind"], HighScoreBoards>;
  [route: `GET /api/games?${string}`]: RatedSummary[];
  [route: `GET /api/games/${string}`]: Story;
  [route: `GET /api/clips?${string}`]: KeptClip[];

  "GET /api/owner": { has_password: boolean; signed_in: boolean };
  "GET /api/owner/screens": { number: string }[];
  "GET /api/owner/video": VideoChoices;
  "GET /api/owner/tables": OwnerTable[];
  "POST /api/owner/competitions": { id: number };
  [route: `POST /api/owner/games/${string}/preview`]: { voids: VoidedGame[] };
  [route: `GET /api/owner/players?${string}`]: ListedPlayer[];
  [route: `POST /api/owner/players/${number}/link`]: MovingLink;
  "GET /api/owner/tokens": TokenView[];
  "POST /api/owner/tokens": TokenView & { token: string };
  "GET /api/owner/webhooks": WebhookView[];
  [route: `POST /api/owner/webhooks/${number}/test`]: { problem: string | null };

  "GET /api/cards": CardsOverview;
  "GET /api/cards/mine": { table_id: string | null; saved: SavedCardGame[] };
  "POST /api/cards/tables": Opened;
  "POST /api/cards/resume": Opened;
  [route: `POST /api/cards/tables/${string}/accept`]: Opened;

  "GET /api/virtual": VirtualOverview;
  "POST /api/virtual/warm-up": { slide: Slide; headline: string; text: string };
  "POST /api/virtual/tables": Opened;
  "POST /api/virtual/drills": Opened;

  "GET /api/setup": SetupState;
  "GET /api/setup/cameras": Camera[];
  "PUT /api/setup/camera": SetupState;
  [route: `GET /api/setup/advice${string}`]: Finding[];
  "GET /api/setup/reference": Table;
  [route: `PUT /api/setup/table${string}`]: SetupState;
  "POST /api/setup/table/read": Table;
  "POST /api/setup/table/check": { mistakes: string[] };
  "POST /api/setup/trial": TrialRuling[];
  "PUT /api/setup/photo": { size: number[]; corners: number[][] | null };
  "DELETE /api/setup/photo": SetupState;
  "PUT /api/setup/photo/corners": SetupState;
  "PUT /api/setup/edit": SetupState;
  "GET /api/setup/revision": { revision: number };
  "GET /api/setup/readiness": Readiness;
  "POST /api/setup/corners/propose": { corners: number[][] | null };
  "GET /api/setup/leftovers": { pixel: number[] }[];
  "POST /api/setup/zones/propose": SetupState;
  "POST /api/setup/zones/outline": { id: string; state: SetupState };
  "POST /api/setup/zones/confirm": SetupState;
  "POST /api/setup/zones/snap": Shape;
  "POST /api/setup/previous": SetupState;
  "POST /api/setup/solve": SetupState;
  "POST /api/setup/lens/look": LensLook;
  "POST /api/setup/lens/use": SetupState;
  "PUT /api/setup/lens": SetupState;
  "DELETE /api/setup/lens": SetupState;
  "DELETE /api/setup/lens/views": SetupState;
  [route: `POST /api/setup/pieces/${string}`]: { state: SetupState; pixels?: number[][]; agrees?: boolean };
  [route: `PUT /api/setup/pieces/${string}`]: SetupState;
  [route: `DELETE /api/setup/pieces/${string}`]: SetupState;
  "POST /api/setup/prove": Proof[];
  "POST /api/setup/save": SetupState;
  "POST /api/setup/discard": SetupState;
}

export type Method = "GET" | "POST" | "PUT" | "DELETE";
export type Reply<M extends Method, P extends string> = `${M} ${P}` extends keyof Replies
  ? Replies[`${M} ${P}`]
  : unknown;

export interface Streams {
  "/api/venue": VenueView;
  [path: `/api/tables/${string}/live`]: { state: State | null };
  [path: `/api/tables/${string}/view`]: { picture?: Blob; refused?: true };
  [path: `/api/tables/${string}/me`]: PhoneView;
  [path: `/api/virtual/tables/${string}`]: PhoneView & { scene: Scene };
}
