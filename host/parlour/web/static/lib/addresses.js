// The addresses of pages and tables.

/** @param {string} tableId @returns {`/api/tables/${string}`} */
export const tablePath = (tableId) => `/api/tables/${encodeURIComponent(tableId)}`;
/** @param {string} tableId @param {string} shotId */
export const videoPath = (tableId, shotId) => `${tablePath(tableId)}/videos/${encodeURIComponent(shotId)}`;

/** @param {number} id */
export const gamePage = (id) => `/records?game=${id}`;
/** @param {number} id */
export const playerPage = (id) => `/records?player=${id}`;
/** @param {number} id */
export const competitionPage = (id) => `/records?competition=${id}`;
/** @param {string} page @param {string} id */
export const tablePage = (page, id) => `${page}?table=${encodeURIComponent(id)}`;

// The page that `?next=` names, but never one on another site.
export function nextPage() {
  const next = new URLSearchParams(location.search).get("next");
  try {
    const url = next && new URL(next, location.origin);
    return url && url.origin === location.origin ? url.href : null;
  } catch {
    return null;
  }
}
