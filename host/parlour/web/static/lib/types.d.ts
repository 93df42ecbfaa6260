// Types that many modules use. The game's own messages are in protocol.d.ts, and the routes' in replies.d.ts.

import type { Piece, Table, Team, TeamView, Zone } from "./protocol.js";

export type Child = Node | string | number | false | null | undefined | Child[];
export type Attribute = string | number | boolean | null | undefined;
export type Style = Record<string, string | number | null | undefined>;
export type Attributes<E = Element> = {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?:
    | ((event: HTMLElementEventMap[Type] & { target: E }) => unknown)
    | false
    | null;
} & { style?: Style | false | null; [name: string]: Attribute | object };
/** Gives the element of a page that has this id. */
export type FindPart = (id: string) => HTMLElement;
export type Action = () => unknown;

/** Each is a value and its label. */
export type Choices<T> = [T, Child][];
/** What was typed in a form, by each field's name. */
export type Fields = Record<string, string>;

export type Point = { x: number; y: number };
export type ScreenPoint = { clientX: number; clientY: number };
export type PlacedPiece = Piece & Point;
export type PieceKind = NonNullable<Piece["kind"]>;
export type Call = "run" | "pass";
export type PuckRole = "puck" | "blitz";

/** A table that can be played on. */
export type Layout = Table & { zones: Zone[]; surface: { scrimmage_line: number; penalty_line: number } };

/** Anything that says how its teams look. */
export type WithTeams = { teams?: Partial<Record<Team, Partial<TeamView> | null>> | null };
/** How a team is drawn. `ink` is the colour of type on its `color`. */
export type TeamLook = { side: Team; name: string; color: string; ink: string; logo: string };

declare global {
  interface Array<T> {
    // TypeScript's own declaration does not see that this leaves out what is false.
    filter(predicate: BooleanConstructor): Exclude<T, false | null | undefined | 0 | "">[];
  }
}
