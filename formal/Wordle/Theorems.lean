import Wordle.Proof.Game
/-! What it means when a checker accepts, in the terms of `Spec.lean`. -/
namespace Wordle
variable {game : Game} {opener : Option Word}

/-- No strategy has a total below the bound. -/
theorem lower_bound {bound build} (accepted : checkCertificate game opener (some bound) build = true) :
    ∀ strategy, Wins game opener strategy → bound ≤ total game strategy := fun _ wins => by
  obtain ⟨_, ⟨⟩, le⟩ := checkCertificate_sound accepted wins
  exact le

/-- No strategy wins every game. -/
theorem impossible {build} (accepted : checkCertificate game opener none build = true) :
    ∀ strategy, ¬ Wins game opener strategy := fun _ wins => by
  obtain ⟨_, ⟨⟩, _⟩ := checkCertificate_sound accepted wins

/-- The strategy wins every game, with this total and this depth. -/
theorem reached {strategy t d} (accepted : replay game opener strategy = some (t, d)) :
    Wins game opener strategy ∧ total game strategy = t ∧ depth game strategy = d := by
  simp only [replay, Option.ite_none_right_eq_some, Option.some.injEq, Prod.mk.injEq, Bool.and_eq_true] at accepted
  exact ⟨⟨by cases opener <;> simp_all, List.all_eq_true.1 accepted.1.2⟩, accepted.2⟩

end Wordle
