import Std.Data.HashSet.Basic
import Wordle.Check.Table
/-! Rules 1 to 6 of docs/certificates.md, for one claim and one guess. -/
namespace Wordle
variable (T : Table) (cert : Certificate)

/-- The answers exist, none comes twice, and the heaviest come first. -/
def ordered : List Nat → Bool
  | [] => true
  | [a] => 0 < T.weight a
  | a :: b :: rest => a < b && T.weight b ≤ T.weight a && ordered (b :: rest)

/-- Rule 1: what is left of `need` after the weight of each answer whose colours have been seen is taken off. -/
def unspilled (row : Array Nat) : List Nat → (seen : ByteArray) → (need : Nat) → Nat
  | [], _, need => need
  | a :: rest, seen, need =>
    if need = 0 then 0
    else if seen.get! (code row a) = 0 then unspilled row rest (seen.set! (code row a) 1) need
    else unspilled row rest seen (need - T.weight a)

/-- The weight that a guess wins at once. -/
def won (row : Array Nat) (members : List Nat) : Nat :=
  sumOf (fun a => if code row a = 0 then T.weight a else 0) members

/-- Rules 1 and 2: the spill that refutes a guess. Where none would, it is more than any guess can spill. -/
def spillNeeded (claim : Claim) (won : Nat) : Nat :=
  let weight := sumOf T.weight claim.members
  let shortfall := match claim.bound with
    | some bound => bound + won - 2 * weight
    | none => weight + 1
  if claim.turns ≤ 2 then min shortfall 1 else shortfall

/-- Rule 2. -/
def tooLate (turns : Nat) (members : List Nat) : Bool := turns < min members.length 2

/-- Rule 4: the most by which a member, as the guess, can bring a group's cost below twice its weight. -/
def saving (group : List Nat) : Nat :=
  let small : Bool := group.length ≤ 2
  group.foldl (init := 0) fun best a =>
    if T.weight a ≤ best then best
    else max best (if small then T.weight a else unspilled T (T.ownRow a) group T.blank (T.weight a))

/-- Rules 5 and 6: the guess gives these answers all one colouring, and wins none. -/
def oneGroup (row : Array Nat) : List Nat → Bool
  | [] => false
  | a :: rest => rest.all (code row · = code row a) && code row a ≠ 0

/-- Equality, without the library's call through a pointer for each element. -/
def sameAnswers : List Nat → List Nat → Bool
  | a :: as, b :: bs => a = b && sameAnswers as bs
  | as, bs => as.isEmpty && bs.isEmpty

/-- Whether each guess that a claim bars is one of these. -/
@[inline] def Claim.barsOnly (claim : Claim) (these : Nat → Bool) : Bool :=
  claim.barred.size.all fun guess _ => !claim.bars guess || these guess

/-- Rule 3: the best of `best` and what these claims say of the group that `guess` puts `first` in. -/
def claimed (claim : Claim) (guess first : Nat) (group : List Nat) : List Nat → (best : Nat) → Option Nat
  | [], best => some best
  | number :: rest, best =>
    match cert.claims[number]? with
    | none => some best
    | some other =>
      if other.bound.all (best < ·) && claim.turns ≤ other.turns + 1 && sameAnswers other.members group &&
          let clue := T.clue guess first
          other.barsOnly fun later => claim.bars later || !T.allows clue later then
        other.bound.bind (claimed claim guess first group rest)
      else claimed claim guess first group rest best

/-- Rules 2, 3 and 4: the least that a group costs after the guess. -/
def groupBound (claim : Claim) (guess : Nat) : List Nat → Option Nat
  | [] => some 0
  | group@(first :: _) =>
    if tooLate (claim.turns - 1) group then none
    else claimed T cert claim guess first group (cert.about group) (2 * sumOf T.weight group - saving T group)

/-- By code: the answers that get it. -/
def groupsOf (row : Array Nat) (members : List Nat) : Array (List Nat) :=
  members.foldr (fun a groups => groups.modify (code row a) (a :: ·)) (.replicate T.codes [])

/-- Rule 3: whether the groups with codes from 1 to `last` bring what is `paid` up to the claim's bound. -/
def groupsReach (claim : Claim) (guess : Nat) (groups : Array (List Nat)) : (last paid : Nat) → Bool
  | 0, paid => claim.bound.any (· ≤ paid)
  | last + 1, paid =>
    match groupBound T cert claim guess (groups.getD (last + 1) []) with
    | none => true
    | some bound => groupsReach claim guess groups last (paid + bound)

def refutes (claim : Claim) (guess : Nat) : Bool :=
  let row := T.row guess
  unspilled T row claim.members T.blank (spillNeeded T claim (won T row claim.members)) = 0 ||
    groupsReach T cert claim guess (groupsOf T row claim.members) (T.codes - 1) (sumOf T.weight claim.members)

/-- Rule 6: the traps inside a claim's position that have these turns or more. -/
def trapsIn (claim : Claim) (turns : Nat) : List Nat :=
  let members := Std.HashSet.ofList claim.members
  claim.members.flatMap fun first => (cert.trapsFrom first).filter fun number =>
    cert.claims[number]?.any fun trap =>
      trap.bound.isNone && turns ≤ trap.turns && trap.members.all members.contains && trap.barsOnly claim.bars

/-- The claim holds without a look at any guess. -/
def settled (claim : Claim) : Bool :=
  claim.bound = some 0 || tooLate claim.turns claim.members ||
    (trapsIn cert claim claim.turns).any (cert.claims[·]?.any (·.members.length < claim.members.length))

end Wordle
