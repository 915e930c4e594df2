import Wordle.Check
import Wordle.Proof.Batch
/-! From the claim about the whole game back to strategies. -/
namespace Wordle
variable {game : Game} {opener : Option Word} {strategy : Strategy} {bound : Option Nat}

def takesOf (game : Game) (strategy : Strategy) (a : Nat) : Nat := (score game strategy (game.table.answer a)).getD 0

theorem Wins.finds (wins : Wins game opener strategy) :
    Finds game strategy game.limit [] (.range game.answers.length) (takesOf game strategy) := fun a ha => by
  have lt := List.mem_range.1 ha
  obtain ⟨n, eq⟩ := Option.isSome_iff_exists.1 (answer_eq lt ▸ wins.2 _ (List.getElem_mem lt))
  exact ⟨lt, n, eq, by simp [takesOf, eq]⟩

theorem cost_eq_total : cost game.table (.range game.answers.length) (takesOf game strategy) = total game strategy := by
  have sum (f : Nat → Nat) (S : List Nat) : sumOf f S = (S.map f).sum := by induction S <;> simp [sumOf, *]
  rw [cost, total, sum]
  refine congrArg _ (List.ext_getElem (by simp) fun a _ lt => ?_)
  rw [List.length_map] at lt
  simp [takesOf, weight_eq lt, answer_eq lt]

theorem checkCertificate_sound {build : Table → Certificate} (h : checkCertificate game opener bound build)
    (wins : Wins game opener strategy) : AtLeast bound (total game strategy) := by
  simp only [checkCertificate, Bool.and_eq_true] at h
  obtain ⟨wf, first, rest⟩ := h
  have valid := table_valid wf
  have holds := certificate_holds valid rest
  have legal (g : Nat) : (game.claim bound).Legal g := by simp [Claim.Legal, Claim.bars, Game.claim]
  have finds := wins.finds
  have winnable := (finds.winnable wf).mono (fun g _ => legal g) (List.Subset.refl _)
  rw [← cost_eq_total]
  cases opener with
  | none => exact follow_sound valid holds first (Nat.le_refl _) _ winnable
  | some word =>
    obtain ⟨ord, settled | ⟨some, batch, inside, passes⟩⟩ := follow_spec first (.head _)
    · exact settled_sound valid ord (Nat.le_refl _) settled (fun trap mem _ => holds _ trap mem) _ winnable
    · cases limit : game.limit with
      | zero => rw [limit] at winnable; exact (some winnable).elim
      | succ d =>
        have move := (limit ▸ finds).move wf (Finds.winnable wf) fun g _ => legal g
        rw [wins.1 word rfl] at move
        exact passes_sound (fixed := true) (claim := game.claim bound)
          ⟨valid, ord, Nat.le_of_eq limit.symm, holds d, move⟩ (legal _) inside (fun h => Bool.noConfusion h)
          (passes _ (.head _))

end Wordle
