// Runs in the page: applies seeded random actions, and returns the first promise of the state that one breaks.
async ({ seed, steps }) => {
  const { act, canRedo, canUndo, redo, state, undo } = await import("/static/js/store.js");
  const { ACTIONS, firstState, linkOf } = await import("/static/js/state.js");
  const { activeRow, playedRows, rowOf } = await import("/static/js/lines.js");

  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const any = (...items) => items[Math.floor(random() * items.length)];
  const word = () => any("salet", "crane", "brond", "cupid", "north");
  const colours = () => any("BBBBB", "BYBBB", "GYBBY", "BBBGB", "YYBBB", "GGGGG");
  const row = () => Math.floor(random() * state.lines.length);
  const link = () =>
    any(
      "",
      `rows=${word()}:${colours()}`,
      "rows=salet:BBBBB,courd:GBGYB.",
      "words=termo&view=tree",
      "mode=x&max_depth=2",
    );
  const view = () => any("board", "board", "board", "tree", "review", "openers");
  const DETAILS = {
    type: () => [any(..."aerst")],
    retype: () => [any(..."aerst")],
    erase: () => [],
    cancel: () => [],
    cycle: () => [row(), any(0, 1, 2, 3, 4)],
    recolour: () => state.lines[0]?.played && [0, colours()],
    play: () => [],
    edit: () => [row()],
    remove: () => [row()],
    fill: () => [word(), any(undefined, colours())],
    restart: () => [],
    paste: () => ["salet crane"],
    read: () => state.unread && [{ rows: [word(), word()].map((each) => [each, any(null, colours())]), mode: any(null, "hard") }],
    skipUnread: () => [],
    dismissBanner: () => [],
    choose: () => [
      any(
        { words: any("original", "extended", "termo", "own-gone") },
        { mode: any("normal", "hard") },
        { max_depth: any(1, 3, 6, 9) },
        { opener: any("", "parse,clint") },
        { objective: any("total", "wins") },
      ),
    ],
    show: () => [view()],
    walk: () => ["salet:BBBBB"],
    review: () => ["salet crane"],
    lookUp: () => [word()],
    visit: () => [[[word(), colours()]], any("normal", "hard")],
    follow: () => [link()],
    retrace: () => [link()],
  };
  const HARMLESS = "cycle recolour play edit paste skipUnread dismissBanner choose show walk review lookUp retrace".split(" ");
  const names = [...Object.keys(ACTIONS), ...Array(4).fill(["fill", "play", "play", "type"]).flat(), "undo", "redo"];

  const text = JSON.stringify;
  const work = ({ lines, unread, words, mode, max_depth, opener, objective, shelf }) =>
    text({ lines, unread, words, mode, max_depth, opener, objective, shelf });
  const typed = (one) =>
    text([one, ...Object.values(one.shelf)].flatMap(({ lines }) => lines.map((line) => rowOf(line)[0])).sort());
  const linked = (one) => text([one.words, one.mode, one.max_depth, one.opener, one.objective, one.view]);
  const freeze = (value) => value && typeof value === "object" && Object.values(Object.freeze(value)).forEach(freeze);

  function fault(name, before, isRun) {
    if (HARMLESS.includes(name) && typed(state) !== typed(before)) return "a word was lost";
    if (["retrace", "show"].includes(name) && work(state) !== work(before)) return "a move changed the game";
    if (name === "edit" && activeRow(state.lines) < state.lines.length - 1 && before.lines.at(-1).played)
      if (text(playedRows(state.lines)) !== text(playedRows(before.lines))) return "an edit changed the link";
    const opened = ACTIONS.follow(firstState(), linkOf(state));
    if (!state.missing && linked(opened) !== linked(state)) return "the link is for another game";
    if (!state.missing && !state.unread && text(playedRows(opened.lines)) !== text(playedRows(state.lines)))
      return "the link has other rows";
    const drawn = [...document.querySelectorAll("#grid .line")].map((line) => line.textContent.toLowerCase());
    if (
      state.view === "board" &&
      text(drawn.filter(Boolean)) !== text(state.lines.map((line) => rowOf(line)[0]).filter(Boolean))
    )
      return "the grid shows other rows";
    if (work(state) === work(before) || isRun || ["read", "undo", "redo"].includes(name)) return null;
    const after = work(state);
    undo();
    if (work(state) !== work(before)) return "undo is not one step back";
    redo();
    return work(state) === after ? null : "redo is not one step forward";
  }

  const [start, log] = [work(state), []];
  let isInRun = false;
  while (log.length < steps) {
    const name = any(...names);
    const details = name in ACTIONS ? DETAILS[name]() : [];
    if (!details) continue;
    const before = { ...state };
    Object.values(before).forEach(freeze);
    log.push([name, ...details]);
    if (name in ACTIONS) act(name, ...details);
    else ({ undo, redo })[name]();
    // A step that is undone and redone ends a run of letters, so only some are checked that way.
    const isRun = ["type", "erase"].includes(name) && (isInRun || random() < 0.5);
    const broken = fault(name, before, isRun);
    if (broken) return `${broken}: ${text(log.slice(-6))} from ${work(before)}`;
    if (work(state) !== work(before)) isInRun = isRun;
  }
  await null;
  if (location.search.slice(1) !== linkOf(state)) return "the address is not the state's link";
  while (canRedo()) redo();
  const end = work(state);
  while (canUndo()) undo();
  if (work(state) !== start) return "undo does not lead back to the start";
  while (canRedo()) redo();
  if (work(state) !== end) return "redo does not lead to the end";
  while (canUndo()) undo();
  return null;
}
