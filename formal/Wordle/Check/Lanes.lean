/-! Sets and counters with one bit for each *lane*, so that one operation on a big number serves thousands of claims. -/
namespace Wordle
variable {α : Type}

/-- Item i is in lane i. -/
def lanesWhere (test : α → Bool) : List α → Nat
  | [] => 0
  | item :: rest => 2 * lanesWhere test rest + (test item).toNat

/-- Add each item's lanes to the entry of its key. -/
@[inline] def scatter (key lanes : α → Nat) (items : Array α) (table : Array Nat) : Array Nat :=
  items.foldl (fun table item => table.modify (key item) (· ||| lanes item)) table

/-- By key: the lanes of the items that have it. -/
def transpose (size : Nat) (keys : α → List Nat) (items : List α) : Array Nat :=
  items.zipIdx.foldl (init := .replicate size 0) fun table (item, lane) =>
    let bit := 1 <<< lane
    scatter id (fun _ => bit) (keys item).toArray table

/-- The same as pairs of lanes and a key, without the keys that no item has. -/
def lanesByKey (size : Nat) (keys : α → List Nat) (items : List α) : List (Nat × Nat) :=
  (transpose size keys items).toList.zipIdx.filter (·.1 ≠ 0)

/-- A binary number in each lane, lowest digit first, and then the lanes that have gone below zero. -/
inductive Counter
  | digit (ones : Nat) (higher : Counter)
  | negative (lanes : Nat)

def Counter.of (items : List α) (negative : Nat) (start : α → Nat) : (digits : Nat) → Counter
  | 0 => .negative negative
  | digits + 1 => .digit (lanesWhere (start · % 2 = 1) items) (of items negative (start · / 2) digits)

def Counter.decrement (counter : Counter) (lanes : Nat) : Counter :=
  if lanes = 0 then counter else
  match counter with
  | .negative others => .negative (others ||| lanes)
  | .digit ones higher =>
    let ones := ones ^^^ lanes
    .digit ones (higher.decrement (lanes &&& ones))

def Counter.negatives : Counter → Nat
  | .digit _ higher => higher.negatives
  | .negative lanes => lanes

@[specialize] def allLanesFrom (test : Nat → Bool) (lanes first : Nat) : Bool :=
  if lanes = 0 then true else (lanes % 2 = 0 || test first) && allLanesFrom test (lanes / 2) (first + 1)

/-- Whether each of the lanes passes. The set is halved until it fits a machine word. -/
@[specialize] def allLanes (test : Nat → Bool) : (halvings lanes first : Nat) → Bool
  | 0, lanes, first => allLanesFrom test lanes first
  | halvings + 1, lanes, first =>
    if lanes = 0 then true else
    let half := 32 * 2 ^ halvings
    let high := lanes >>> half
    allLanes test halvings (lanes ^^^ high <<< half) first && allLanes test halvings high (first + half)

end Wordle
