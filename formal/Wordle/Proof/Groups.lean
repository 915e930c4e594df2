import Std.Data.HashSet.Lemmas
import Wordle.Proof.Spill
/-! Rules 3, 5 and 6 are sound, given that the certificate's claims hold with fewer turns. -/
namespace Wordle
variable {T : Table} {cert : Certificate} {claim : Claim} {d g : Nat} {S : List Nat} {takes : Nat → Nat}

def Certificate.Holds (T : Table) (cert : Certificate) (turns : Nat) : Prop :=
  ∀ claim ∈ cert.claims, turns ≤ claim.turns → claim.Holds T turns

/-- Play from a claim's position that starts with the guess `g`, has `d` turns after it, and takes `takes`. -/
structure Line (T : Table) (cert : Certificate) (claim : Claim) (g d : Nat) (takes : Nat → Nat) : Prop where
  valid : T.Valid
  ord : Ordered T claim.members
  turns : d < claim.turns
  later : cert.Holds T d
  move : Move T (Winnable T d) claim.Legal claim.members takes g

theorem Claim.legal_of_barsOnly {these : Nat → Bool} (h : claim.barsOnly these) (other : these g = false) :
    claim.Legal g := by
  simp only [barsOnly, Nat.all_eq_finRange_all, List.all_eq_true] at h
  by_cases lt : g < claim.barred.size
  · simpa [other, Legal] using h ⟨g, lt⟩ (List.mem_finRange _)
  · simp [Legal, bars, lt]

theorem sameAnswers_iff {as bs : List Nat} : sameAnswers as bs ↔ as = bs := by
  induction as generalizing bs <;> cases bs <;> simp [sameAnswers, *]

theorem claimed_sound {a : Nat} (line : Line T cert claim g d takes)
    (h : Winnable T d (fun later => claim.Legal later ∧ T.allows (T.clue g a) later) S (takes · - 1))
    (numbers : List Nat) (best : Nat) (le : best ≤ cost T S (takes · - 1)) :
    AtLeast (claimed T cert claim g a S numbers best) (cost T S (takes · - 1)) := by
  induction numbers generalizing best with
  | nil => exact ⟨_, rfl, le⟩
  | cons number rest ih =>
    simp only [claimed]
    split
    next => exact ⟨_, rfl, le⟩
    next other found =>
      split
      next fits =>
        simp only [Bool.and_eq_true, decide_eq_true_eq, sameAnswers_iff] at fits
        obtain ⟨⟨⟨_, _⟩, rfl⟩, bars⟩ := fits
        have := line.turns
        obtain ⟨bound, eq, le⟩ := line.later other (Array.mem_of_getElem? found) (by omega) _ <|
          h.mono (fun _ h => Claim.legal_of_barsOnly bars (by simpa [Claim.Legal] using h)) (List.Subset.refl _)
        exact eq ▸ ih bound le
      next => exact ih best le

theorem groupBound_sound {c : Nat} (line : Line T cert claim g d takes) (missed : c ≠ 0)
    (eq : S = claim.members.filter (code (T.row g) · = c)) :
    AtLeast (groupBound T cert claim g S) (cost T S (takes · - 1)) := by
  match S with
  | [] => exact ⟨0, rfl, Nat.zero_le _⟩
  | a :: rest =>
    obtain ⟨ha, rfl⟩ : a ∈ claim.members ∧ code (T.row g) a = c := by simpa using congrArg (a ∈ ·) eq
    have ord : Ordered T (a :: rest) := eq ▸ line.ord.filter _
    have h := line.move.goes_on a ha missed
    rw [groupOf, ← eq] at h
    simp only [groupBound]
    split
    next late => exact (tooLate_sound line.valid ord late (Nat.le_sub_one_of_lt line.turns) h).elim
    next => exact claimed_sound line h _ _ (rule_4 line.valid ord h)

theorem groupsOf_eq {c : Nat} (row : Array Nat) (lt : c < T.codes) :
    (groupsOf T row S)[c]? = some (S.filter (code row · = c)) := by
  induction S with
  | nil => simp [groupsOf, lt]
  | cons a rest ih =>
    rw [groupsOf] at *
    rw [List.foldr_cons, Array.getElem?_modify, ih]
    grind

theorem rule_3 (line : Line T cert claim g d takes) (last paid : Nat) (lt : last < T.codes)
    (h : groupsReach T cert claim g (groupsOf T (T.row g) claim.members) last paid) :
    AtLeast claim.bound
      (paid + sumOf (fun a => if code (T.row g) a ≤ last then T.weight a * (takes a - 1) else 0) claim.members) := by
  induction last generalizing paid with
  | zero =>
    obtain ⟨bound, eq, le⟩ := (Option.any_eq_true _ _).1 h
    exact ⟨bound, eq, Nat.le_add_right_of_le (of_decide_eq_true le)⟩
  | succ last ih =>
    obtain ⟨bound, eq, le⟩ := groupBound_sound line (Nat.add_one_ne_zero last) rfl
    simp only [groupsReach, Array.getD_eq_getD_getElem?, groupsOf_eq _ lt, Option.getD_some, eq] at h
    refine (ih _ (by omega) h).mono ?_
    rw [cost, sumOf_filter] at le
    rw [Nat.add_assoc]
    refine Nat.add_le_add_left (Nat.le_trans (Nat.add_le_add_right le _) ?_) _
    rw [← sumOf_add]
    refine sumOf_le fun a _ => ?_
    simp only [decide_eq_true_eq]
    split <;> split <;> split <;> omega

theorem refutes_sound (line : Line T cert claim g d takes) (h : refutes T cert claim g) :
    AtLeast claim.bound (cost T claim.members takes) := by
  simp only [refutes, Bool.or_eq_true, decide_eq_true_eq] at h
  obtain spilled | reached := h
  · exact spillNeeded_sound line.valid line.ord line.turns line.move <|
      (spills_unspilled line.valid line.ord _ _).mono (by rw [spilled]; exact Nat.le_refl _)
  · refine (rule_3 line _ _ (by have := line.valid.code_lt 0 0; omega) reached).mono ?_
    rw [← sumOf_add]
    refine sumOf_le fun a ha => ?_
    have := Nat.mul_le_mul_left (T.weight a) (line.move.pays a ha)
    rw [Nat.mul_sub_one]
    split <;> omega

/-- Rules 5 and 6: answers that a guess leaves in one group are winnable without that guess and its turn. -/
theorem Line.whole (line : Line T cert claim g d takes) (one : oneGroup (T.row g) S) (inside : S ⊆ claim.members) :
    Winnable T d claim.Legal S (takes · - 1) := by
  match S with
  | a :: rest =>
    simp only [oneGroup, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at one
    exact (line.move.goes_on a (inside (.head _)) one.2).mono (fun _ h => h.1) fun b hb =>
      mem_groupOf.2 ⟨inside hb, by grind⟩

theorem rule_5 (line : Line T cert claim g d takes) (one : oneGroup (T.row g) claim.members)
    (sooner : claim.Holds T d) : AtLeast claim.bound (cost T claim.members takes) :=
  (sooner _ (line.whole one (List.Subset.refl _))).mono (sumOf_le fun _ _ => Nat.mul_le_mul_left _ (Nat.sub_le _ _))

theorem of_mem_trapsIn {number turns : Nat} (h : number ∈ trapsIn cert claim turns) :
    ∃ trap, cert.claims[number]? = some trap ∧ turns ≤ trap.turns ∧ trap.members ⊆ claim.members ∧
      ∀ {d takes}, trap.Holds T d → ¬ Winnable T d claim.Legal trap.members takes := by
  simp only [trapsIn, List.mem_flatMap, List.mem_filter, Option.any_eq_true, Bool.and_eq_true, List.all_eq_true,
    decide_eq_true_eq, Option.isNone_iff_eq_none] at h
  obtain ⟨_, _, _, trap, found, ⟨⟨infinite, turns⟩, inside⟩, bars⟩ := h
  refine ⟨trap, found, turns, fun a ha => by simpa using inside a ha, fun holds h => ?_⟩
  obtain ⟨_, finite, _⟩ := holds _ (h.mono (fun _ => Claim.legal_of_barsOnly bars) (List.Subset.refl _))
  simp [infinite] at finite

theorem rule_6 {number : Nat} (line : Line T cert claim g d takes)
    (mem : number ∈ trapsIn cert claim (claim.turns - 1)) :
    ¬ oneGroup (T.row g) (cert.claims.getD number default).members := fun one => by
  obtain ⟨trap, found, _, inside, lost⟩ := of_mem_trapsIn (T := T) mem
  rw [Array.getD_eq_getD_getElem?, found] at one
  exact lost (line.later trap (Array.mem_of_getElem? found) (by have := line.turns; omega)) (line.whole one inside)

theorem settled_sound (valid : T.Valid) (ord : Ordered T claim.members) (turns : d ≤ claim.turns)
    (h : settled cert claim)
    (smaller : ∀ trap ∈ cert.claims, trap.members.length < claim.members.length → d ≤ trap.turns → trap.Holds T d) :
    claim.Holds T d := fun takes winnable => by
  simp only [settled, Bool.or_eq_true, decide_eq_true_eq, List.any_eq_true, Option.any_eq_true] at h
  obtain (zero | late) | ⟨number, mem, trap, found, fewer⟩ := h
  · exact ⟨0, zero, Nat.zero_le _⟩
  · exact (tooLate_sound valid ord late turns winnable).elim
  · obtain ⟨_, same, _, inside, lost⟩ := of_mem_trapsIn (T := T) mem
    cases found.symm.trans same
    exact (lost (smaller trap (Array.mem_of_getElem? found) fewer (by omega)) (winnable.mono (fun _ => id) inside)).elim

end Wordle
