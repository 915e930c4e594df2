import Wordle.Check.Lanes
import Wordle.Check.Rules
/-! Rule 9: putting one guess to a batch of claims at once, each in its own lane. -/
namespace Wordle
variable (T : Table) (cert : Certificate)

def halvings := 8
def batchSize := 32 * 2 ^ halvings

structure Batch where
  claims : Array Claim
  /-- Lanes, and an answer that they hold. -/
  held : Array (Nat × Nat)
  /-- The lanes that a trap is *not* inside, and its answers. -/
  traps : Array (Nat × List Nat)
  /-- The most groups that a guess can make and still spill enough, if each answer weighs only 1. -/
  groups : Counter

/-- Whether a count of groups can refute any guess. -/
def countable (claim : Claim) : Bool := spillNeeded T claim 0 ≤ claim.members.length

/-- With two turns left, a guess that leaves a trap whole is refuted by its spill. -/
def usefulTraps (claim : Claim) : List Nat := if claim.turns ≤ 2 then [] else trapsIn cert claim (claim.turns - 1)

def Batch.of (claims : List Claim) : Batch where
  claims := claims.toArray
  held := (lanesByKey T.weights.size (fun claim => if countable T claim then claim.members else []) claims).toArray
  traps := (lanesByKey cert.claims.size (usefulTraps cert) claims).toArray.map fun (lanes, trap) =>
    ((2 ^ claims.length - 1) ^^^ lanes, (cert.claims.getD trap default).members)
  groups := .of claims (lanesWhere (!countable T ·) claims) (digits := 8)
    fun claim => min (claim.members.length - spillNeeded T claim 0) 255

/-- The lanes where the guess may spill too little. Where it wins at once, it must spill its own weight more. -/
def Batch.doubtful (batch : Batch) (row : Array Nat) : Nat :=
  let met := scatter (code row ·.2) (·.1) batch.held (.replicate T.codes 0)
  let winners := met.getD 0 0
  ((winners :: met.toList).foldl Counter.decrement batch.groups).negatives ||| if T.unweighted then 0 else winners

/-- Rule 6: these lanes, less those where the guess leaves a trap whole. -/
def Batch.untrapped (batch : Batch) (row : Array Nat) (lanes : Nat) : Nat :=
  batch.traps.foldl (init := lanes) fun lanes (others, trap) =>
    if lanes ≠ 0 && oneGroup row trap then lanes &&& others else lanes

/-- Whether every claim is shown for this guess. Rule 5 does not serve for an opener that is `fixed`. -/
def Batch.passes (batch : Batch) (fixed : Bool) (guess : Nat) : Bool :=
  let row := T.row guess
  allLanes (halvings := halvings) (lanes := batch.untrapped row (batch.doubtful T row)) (first := 0) fun lane =>
    batch.claims[lane]?.all fun claim =>
      claim.bars guess || (!fixed && oneGroup row claim.members) || refutes T cert claim guess

def batches (claims : List Claim) : List (List Claim) :=
  (List.range (claims.length / batchSize + 1)).map fun number => (claims.drop (number * batchSize)).take batchSize

/-- Whether each of the claims follows from the certificate's, for each of the guesses. -/
def follow (claims : List Claim) (fixed : Bool) (guesses : List Nat) : Bool :=
  let left := claims.filter (!settled cert ·)
  claims.all (ordered T ·.members) && left.all (!·.members.isEmpty) &&
    (batches left).all fun claims =>
      let batch := Batch.of T cert claims
      guesses.all (batch.passes T cert fixed)

end Wordle
