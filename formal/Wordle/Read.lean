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
  game : Game := { answers := [], guesses := [], mode := .normal, limit := 0 }
  opener : Option Word := none
  /-- A character, and the longer tile that it stands for. -/
  tiles : List (String × String) := []
  /-- For each answer of a tree, the guesses that lead to it, itself last. -/
  paths : List (List Word) := []
  /-- The first is about the whole game. -/
  steps : List Step := []

def readStep (bound : String) (rest : List String) : Option Step := do
  let bound ← if bound = "impossible" then some none else bound.toNat?.map some
  match rest with
  | "start" :: members => return ⟨bound, none, ← members.mapM String.toNat?⟩
  | parent :: guess :: answer :: members =>
    return ⟨bound, some (← parent.toNat?, ← guess.toNat?, ← answer.toNat?), ← members.mapM String.toNat?⟩
  | _ => none

/-- Put what a line says in front of what the later lines said. -/
def readLine (input : Input) : List String → Option Input
  | ["mode", "normal"] => some { input with game.mode := .normal }
  | ["mode", "hard"] => some { input with game.mode := .hard }
  | ["mode", "strict"] => some { input with game.mode := .strict }
  | ["limit", limit] => return { input with game.limit := ← limit.toNat? }
  | ["tile", letter, tile] => some { input with tiles := (letter, tile) :: input.tiles }
  | ["opener", word] => some { input with opener := word.toList }
  | ["answer", word, weight] => return { input with game.answers := (word.toList, ← weight.toNat?) :: input.game.answers }
  | ["guess", word] => some { input with game.guesses := word.toList :: input.game.guesses }
  | "path" :: words => some { input with paths := words.map String.toList :: input.paths }
  | "claim" :: bound :: rest => return { input with steps := (← readStep bound rest) :: input.steps }
  | _ => none

def read (lines : List String) : Except String Input := do
  let "optimal-lean 1" :: lines := lines | throw "its first line is not `optimal-lean 1`"
  let "end" :: lines := lines.reverse | throw "its last line is not `end`, so it may be cut short"
  let input ← lines.foldlM (init := {}) fun input line =>
    (readLine input (line.splitOn " ")).elim (throw s!"it has the line {(line.take 60).toString.quote}") pure
  if input.paths.isEmpty && input.steps.isEmpty then throw "it has no tree and no certificate"
  return input

end Wordle
