/-! Wordle, and what it means to play it well. The theorems are stated in these terms and no others. -/
namespace Wordle

abbrev Word := List Char
inductive Colour | grey | yellow | green deriving DecidableEq
inductive Mode | normal | hard | strict

/-- The answer's letters that the guess does not have in the same place. -/
def unmatched : (guess answer : Word) → List Char
  | g :: guess, a :: answer => if g = a then unmatched guess answer else a :: unmatched guess answer
  | _, _ => []

/-- From the left, a letter is green in its place, else yellow if it can use up a spare letter, else grey. -/
def paint (spare : List Char) : (guess answer : Word) → List Colour
  | g :: guess, a :: answer =>
    if g = a then .green :: paint spare guess answer
    else if g ∈ spare then .yellow :: paint (spare.erase g) guess answer
    else .grey :: paint spare guess answer
  | _, _ => []

def colours (guess answer : Word) : List Colour := paint (unmatched guess answer) guess answer

/-- A guess that has been played, and the colours it got. -/
abbrev Row := Word × List Colour

/-- Whether a word may follow a row. In hard mode greens stay in place, and each letter is used as many times as it
showed green or yellow. In strict mode the word must fit the row, as the answer does. -/
def Mode.allows : Mode → Row → Word → Bool
  | .normal, _, _ => true
  | .hard, (guess, shown), word =>
    let tiles := guess.zip shown
    let found := (tiles.filter (·.2 ≠ .grey)).map (·.1)
    found.all (fun letter => found.countP (· = letter) ≤ word.countP (· = letter)) &&
      (tiles.zip word).all fun ((letter, colour), played) => colour ≠ .green || played = letter
  | .strict, (guess, shown), word => colours guess word = shown

structure Game where
  answers : List (Word × Nat)  -- Each with its weight, which is 1 if all are equally likely.
  guesses : List Word
  mode : Mode
  limit : Nat                  -- The most guesses that a game may take.

/-- A strategy is any way to choose a guess from the rows so far, latest first. -/
abbrev Strategy := List Row → Word

/-- How many more guesses a strategy takes to win, or `none` if it breaks a rule or runs out of turns. -/
def play (game : Game) (strategy : Strategy) (answer : Word) : (turns : Nat) → List Row → Option Nat
  | 0, _ => none
  | turns + 1, rows =>
    let guess := strategy rows
    if guess ∈ game.guesses ∧ ∀ row ∈ rows, game.mode.allows row guess then
      if guess = answer then some 1
      else (play game strategy answer turns ((guess, colours guess answer) :: rows)).map (· + 1)
    else none

def score (game : Game) (strategy : Strategy) (answer : Word) : Option Nat := play game strategy answer game.limit []

/-- The strategy starts with the opener, if one is given, and wins every answer in time. -/
def Wins (game : Game) (opener : Option Word) (strategy : Strategy) : Prop :=
  (∀ word ∈ opener, strategy [] = word) ∧ ∀ answer ∈ game.answers, (score game strategy answer.1).isSome

/-- For a strategy that wins: its guesses over all the answers, by weight, and the most that any answer takes. -/
def total (game : Game) (strategy : Strategy) : Nat :=
  (game.answers.map fun (answer, weight) => weight * (score game strategy answer).getD 0).sum
def depth (game : Game) (strategy : Strategy) : Nat :=
  (game.answers.map fun (answer, _) => (score game strategy answer).getD 0).foldl max 0

end Wordle
