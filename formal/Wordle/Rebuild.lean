import Std.Data.HashMap.Basic
import Wordle.Check
import Wordle.Read
/-! From the lines of a file to a strategy and a certificate. A fault here can cause a refusal, and nothing worse. -/
namespace Wordle

deriving instance Hashable for Colour

def strategyOf (paths : List (List Word)) : Std.HashMap (List Row) Word := Id.run do
  let mut next := {}
  for path in paths do
    let mut rows := []
    for guess in path do
      next := next.insert rows guess
      rows := (guess, colours guess (path.getLastD [])) :: rows
  return next

/-- The guesses that are barred after one more row. -/
def barredAfter (T : Table) (claim : Claim) (clue : Row) : ByteArray :=
  if T.mode matches .normal then .empty
  else T.guesses.size.fold (init := .emptyWithCapacity T.guesses.size) fun guess _ barred =>
    barred.push (claim.bars guess || !T.allows clue guess).toUInt8

/-- Each step's claim, and whether it is a trap. -/
def claimsOf (T : Table) (start : Claim) (steps : List Step) : Array (Claim × Bool) := Id.run do
  let mut claims : Array (Claim × Bool) := #[]
  let mut shared : Std.HashSet ByteArray := {}
  for step in steps do
    let mut claim := { start with bound := step.bound }
    if let some (parent, guess, answer) := step.after then
      let (parent, _) := claims.getD parent default
      let row := T.row guess
      let barred := barredAfter T parent (T.clue guess answer)
      shared := shared.insert barred
      claim := { claim with
        members := parent.members.filter (code row · = code row answer)
        barred := shared.getD barred barred
        turns := parent.turns - 1 }
    unless step.members.isEmpty do
      claim := { claim with members := step.members }
    claims := claims.push (claim, !step.members.isEmpty && step.bound.isNone)
  return claims

def letterSet (word : Word) : UInt64 := word.foldl (· ||| (1 : UInt64) <<< ·.val.toUInt64) 0

/-- Claims whose answers agree on the same common letters come together, so that a batch holds few answers in all.
Traps come last, and the smallest first, since those refute the most. -/
def inBatchOrder (T : Table) (claims : List (Claim × Bool)) : List (Claim × Bool) :=
  let sets := T.answers.map letterSet
  let common := ((List.range 64).map fun bit => (sets.countP (· >>> bit.toUInt64 &&& 1 = 1), bit.toUInt64))
    |>.mergeSort (·.1 ≥ ·.1) |>.take 16
  let key : Claim × Bool → Nat
    | (trap, true) => 3 ^ common.length + trap.members.length
    | (claim, false) =>
      let inAll := claim.members.foldl (· &&& sets.getD · 0) (~~~0)
      let inAny := claim.members.foldl (· ||| sets.getD · 0) 0
      common.foldl (fun key (_, bit) => 3 * key + (inAll >>> bit &&& 1).toNat + (inAny >>> bit &&& 1).toNat) 0
  (claims.map fun claim => (key claim, claim)).mergeSort (·.1 ≤ ·.1) |>.map (·.2)

def hashOf (members : List Nat) : UInt64 := members.foldl (fun mixed a => mixHash mixed a.toUInt64) 0

/-- All but the first claim, which `checkCertificate` makes for itself. -/
def certificateOf (game : Game) (steps : List Step) (T : Table) : Certificate := Id.run do
  let claims := inBatchOrder T (claimsOf T (game.claim none) steps).toList.tail
  let mut about : Std.HashMap UInt64 (List Nat) := {}
  let mut traps := Array.replicate T.answers.size []
  for ((claim, isTrap), number) in claims.zipIdx do
    about := about.alter (hashOf claim.members) fun others => number :: others.getD []
    if isTrap then
      traps := traps.modify (claim.members.headD 0) (number :: ·)
  return {
    claims := (claims.map (·.1)).toArray
    about := fun group => if group.length ≤ 2 then [] else about.getD (hashOf group) []
    trapsFrom := (traps.getD · []) }

end Wordle
