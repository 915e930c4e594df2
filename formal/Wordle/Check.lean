import Wordle.Check.Batch
/-! The two checkers. `Theorems.lean` says what follows when they accept. -/
namespace Wordle

/-- The claim about the whole game. -/
def Game.claim (game : Game) (bound : Option Nat) : Claim :=
  { members := .range game.answers.length, barred := .empty, turns := game.limit, bound }

/-- Whether the certificate shows that no total is below `bound` or, for `none`, that no strategy wins.
It is given as a function, so that it can be built from the checker's own table. -/
def checkCertificate (game : Game) (opener : Option Word) (bound : Option Nat) (build : Table → Certificate) : Bool :=
  game.wellFormed &&
    let T := game.table
    let cert := build T
    let every := List.range T.guesses.size
    (match opener with
      | some word => follow T cert [game.claim bound] true [game.guesses.idxOf word]
      | none => follow T cert [game.claim bound] false every) &&
    follow T cert cert.claims.toList false every

/-- The strategy's total and depth, if it wins. This runs the specification as it stands. -/
def replay (game : Game) (opener : Option Word) (strategy : Strategy) : Option (Nat × Nat) :=
  if opener.all (strategy [] = ·) && game.answers.all fun answer => (score game strategy answer.1).isSome then
    some (total game strategy, depth game strategy)
  else none

end Wordle
