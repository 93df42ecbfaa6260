// What else the home screen offers, one line each: {href, title, detail}.

export const LINKS = [
  {
    href: "/virtual",
    title: "Virtual table",
    detail: "Flick the puck on this screen, against a friend or the computer",
  },
  { href: "/cards", title: "Card games", detail: "Two games for a phone, against a friend or the computer" },
  { href: "/records", title: "Records", detail: "The leaderboard, and every game play by play" },
  { href: "/tables", title: "All tables", detail: "Scores, the queue, standings and brackets" },
  { href: "/", title: "Scoreboard", detail: "Watch the game on this phone" },
];
