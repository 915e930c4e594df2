import Lean.Elab.Command
import Lean.Util.CollectAxioms
import Wordle.Theorems
/-! Print each theorem's axioms, and fail on any but Lean's own three. An unfinished proof counts as an axiom. -/
open Lean

run_cmd
  for name in [``Wordle.lower_bound, ``Wordle.impossible, ``Wordle.reached] do
    let axioms ← collectAxioms name
    logInfo m!"{name} uses {axioms.toList}"
    unless axioms.all [``propext, ``Classical.choice, ``Quot.sound].contains do
      throwError "{name} uses an axiom that is not Lean's own"
