import Wordle.Spec
/-! Reading what `optimal export --format lean` writes. docs/formal.md describes the form. -/
namespace Wordle

/-- A certificate's row: the parent's position after a guess met an answer, or with these members instead. -/
structure Step where
  bound : Option Nat
  /-- The parent, the guess and the answer. `none` is the start of the game. -/
  after : Option (Nat × Nat × Nat)
  members : List Nat

structure Input where
  game : Game
  opener : Option Word := none
  /-- A character, and the longer tile that it stands for. -/
  tiles : List (String × String) := []
  /-- For each answer of a tree, the guesses that lead to it, itself last. -/
  paths : List (List Word) := []
  /-- The first is about the whole game. -/
  steps : List Step := []

def Mode.name : Mode → String
  | .normal => "normal"
  | .hard => "hard"
  | .strict => "strict"

def readStep (bound : String) (rest : List String) : Option Step := do
  let bound ← if bound = "impossible" then some none else bound.toNat?.map some
  match rest with
  | "start" :: members => return ⟨bound, none, ← members.mapM String.toNat?⟩
  | parent :: guess :: answer :: members =>
    return ⟨bound, some (← parent.toNat?, ← guess.toNat?, ← answer.toNat?), ← members.mapM String.toNat?⟩
  | _ => none

/-- Put what a line says in front of what the later lines said. -/
def readLine (input : Input) : List String → Option Input
  | ["tile", letter, tile] => some { input with tiles := (letter, tile) :: input.tiles }
  | ["opener", word] => if input.opener.isSome then none else some { input with opener := word.toList }
  | ["answer", word, weight] =>
    return { input with game.answers := (word.toList, ← weight.toNat?) :: input.game.answers }
  | ["guess", word] => some { input with game.guesses := word.toList :: input.game.guesses }
  | "path" :: words => some { input with paths := words.map String.toList :: input.paths }
  | "claim" :: bound :: rest => return { input with steps := (← readStep bound rest) :: input.steps }
  | _ => none

def read (lines : List String) : Except String Input := do
  let ["optimal-lean", "1"] :: ["mode", mode] :: ["limit", limit] :: lines := lines.map (·.splitOn " ")
    | throw "it does not start with `optimal-lean 1`, a mode and a limit"
  let some mode := [Mode.normal, .hard, .strict].find? (·.name = mode) | throw s!"there is no mode {mode.quote}"
  let some limit := limit.toNat? | throw s!"its limit is {limit.quote}"
  let ["end"] :: lines := lines.reverse | throw "its last line is not `end`, so it may be cut short"
  let input ← lines.foldlM (init := { game := { answers := [], guesses := [], mode, limit } }) fun input line =>
    (readLine input line).elim (throw s!"it has a line that starts {(" ".intercalate (line.take 6)).quote}") pure
  if input.paths.isEmpty && input.steps.isEmpty then throw "it has no tree and no certificate"
  return input

end Wordle
