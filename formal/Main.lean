import Wordle.Rebuild
/-! Read a file, run the checkers, and say in words what `Theorems.lean` then gives. -/
open Wordle

def printGame (game : Game) : IO Unit := do
  let words (list : List Word) := " ".intercalate (list.map String.ofList)
  IO.println s!"answers: {words (game.answers.map (·.1))}"
  IO.println s!"guesses: {words game.guesses}"
  let weighted := game.answers.any (·.2 ≠ 1)
  if weighted then IO.println s!"weights: {" ".intercalate (game.answers.map (toString ·.2))}"
  IO.println s!"On these {game.answers.length} {if weighted then "weighted " else ""}answers and \
    {game.guesses.length} guesses, in {game.mode.name} mode:"

def refuse (reason : String) : IO UInt32 := do
  IO.println s!"Refused: {reason}."
  return 1

def verify (input : Input) : IO UInt32 := do
  let { game, opener, tiles, paths, steps } := input
  let opening := opener.elim "" (s!" that opens with {String.ofList ·}")
  let bound := steps.head?.map (·.bound)
  for (letter, tile) in tiles do IO.println s!"tile: {letter} stands for {tile}"
  printGame game
  let mut reached := none
  unless paths.isEmpty do
    -- Beside a proof that the limit is too low, a tree may take the turns it needs.
    let limit := if bound = some none then (paths.map (·.length)).foldl max 0 else game.limit
    let next := strategyOf paths
    reached := replay { game with limit } opener (next.getD · [])
    let some (total, depth) := reached
      | return ← refuse s!"the tree is no strategy{opening} that wins every game legally within {limit} guesses"
    IO.println s!"Proven: a strategy{opening} wins every game within {depth} guesses, with a total of {total}."
  if let some bound := bound then
    let claim := s!"no strategy{opening} wins every game within {game.limit} guesses" ++
      bound.elim "" (s!" with a total below {·}")
    (← IO.getStdout).flush
    unless checkCertificate game opener bound (certificateOf game steps) do
      return ← refuse s!"the certificate does not show that {claim}. `optimal verify` names the claims that fail"
    IO.println s!"Proven: {claim}."
    if let some (total, depth) := reached then
      if bound = some total then IO.println s!"So {total} is the least total of any strategy{opening}."
      if bound = none && depth = game.limit + 1 then
        IO.println s!"So {depth} is the least depth of any strategy{opening}."
  return 0

def main (arguments : List String) : IO UInt32 := do
  let [path] := arguments | IO.eprintln "Usage: check FILE"; return 2
  match ← (IO.FS.lines path >>= fun lines => IO.ofExcept (read lines.toList)).toBaseIO with
  | .ok input => verify input
  | .error cause =>
    IO.eprintln s!"Cannot read {path}: {cause}. Write it with `optimal export --format lean`."
    return 2
