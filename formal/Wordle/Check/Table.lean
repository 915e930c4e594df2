import Wordle.Spec
/-! A game with its words numbered and its colours looked up, and the claims that a certificate makes about it. -/
namespace Wordle

/-- Colours as a number in base 3. All green is 0. -/
def encode : List Colour → Nat
  | [] => 0
  | .green :: rest => 3 * encode rest
  | .yellow :: rest => 3 * encode rest + 1
  | .grey :: rest => 3 * encode rest + 2

/-- How many of the answer's unmatched letters are this one. -/
def spareCount (letter : Char) : (guess answer : Word) → (count : Nat) → Nat
  | g :: guess, a :: answer, count => spareCount letter guess answer (if a = letter ∧ g ≠ a then count + 1 else count)
  | _, _, count => count

/-- `encode (colours guess answer)`, several times faster: it builds no list but that of the yellow letters. -/
def encodeFrom (guess answer : Word) (yellow : List Char) : Word → Word → Nat
  | g :: gs, a :: as =>
    if g = a then 3 * encodeFrom guess answer yellow gs as
    else if yellow.countP (· = g) < spareCount g guess answer 0 then 3 * encodeFrom guess answer (g :: yellow) gs as + 1
    else 3 * encodeFrom guess answer yellow gs as + 2
  | _, _ => 0

structure Table where
  mode : Mode
  guesses : Array Word
  answers : Array Word
  weights : Array Nat
  /-- By guess, then by answer: the encoded colours. -/
  rows : Array (Array Nat)
  /-- By answer: the row of that word as a guess. -/
  ownRows : Array (Array Nat)
  /-- A zero for each code. -/
  blank : ByteArray
  unweighted : Bool

def Game.length (game : Game) : Nat := (game.guesses.headD []).length

/-- The checker needs words of one length, and no answer twice. -/
def Game.wellFormed (game : Game) : Bool :=
  game.guesses.all (·.length = game.length) && game.answers.all (·.1.length = game.length) &&
    (game.answers.map (·.1)).Nodup

def Game.table (game : Game) : Table :=
  let answers := (game.answers.map (·.1)).toArray
  let rows := game.guesses.toArray.map fun guess => answers.map fun answer => encodeFrom guess answer [] guess answer
  { mode := game.mode, guesses := game.guesses.toArray, answers, rows
    weights := (game.answers.map (·.2)).toArray
    ownRows := answers.map fun answer => rows.getD (game.guesses.idxOf answer) #[]
    blank := ⟨.replicate (3 ^ game.length + 1) 0⟩
    unweighted := game.answers.all (·.2 ≤ 1) }

/-- An answer that does not exist is never won. -/
@[inline] def code (row : Array Nat) (answer : Nat) : Nat := row.getD answer 1

@[specialize] def sumOf (f : Nat → Nat) : List Nat → Nat
  | [] => 0
  | a :: rest => f a + sumOf f rest

namespace Table
variable (T : Table)
@[inline] def codes : Nat := T.blank.size
@[inline] def row (guess : Nat) : Array Nat := T.rows.getD guess #[]
@[inline] def ownRow (answer : Nat) : Array Nat := T.ownRows.getD answer #[]
@[inline] def weight (answer : Nat) : Nat := T.weights.getD answer 0
@[inline] def guess (number : Nat) : Word := T.guesses.getD number []
@[inline] def answer (number : Nat) : Word := T.answers.getD number []
def clue (guess answer : Nat) : Row := (T.guess guess, colours (T.guess guess) (T.answer answer))
def allows (clue : Row) (guess : Nat) : Bool := T.mode.allows clue (T.guess guess)
end Table

/-- These answers, with these guesses barred and this many turns, cost at least `bound`. `none` is infinity. -/
structure Claim where
  members : List Nat
  /-- By guess. Those past the end are legal, so in normal mode it is empty. -/
  barred : ByteArray
  turns : Nat
  bound : Option Nat
  deriving Inhabited

@[inline] def Claim.bars (claim : Claim) (guess : Nat) : Bool :=
  if _ : guess < claim.barred.size then claim.barred[guess] != 0 else false

/-- Claims, and hints on where to find them. None of it is trusted: the theorems hold for any value. -/
structure Certificate where
  claims : Array Claim
  /-- The claims that may be about these answers. -/
  about : List Nat → List Nat
  /-- The traps whose first answer this is. -/
  trapsFrom : Nat → List Nat

end Wordle
