import Wordle.Check.Batch
import Wordle.Proof.Groups
import Wordle.Proof.Lanes
/-! Rule 9 is sound, and so all the claims of a certificate hold: by induction on turns, then on answers. -/
namespace Wordle
variable {T : Table} {cert : Certificate} {claims : List Claim} {claim : Claim} {d g lane : Nat} {takes : Nat → Nat}

/-- Distinct places in a list that pass a test are no more than all that do. -/
theorem length_le_countP {places sets : List Nat} (distinct : places.Nodup)
    (h : ∀ c ∈ places, (sets.getD c 0).testBit lane) : places.length ≤ sets.countP (·.testBit lane) := by
  induction places generalizing sets with
  | nil => exact Nat.zero_le _
  | cons c rest ih =>
    have bit := h c (.head _)
    have lt : c < sets.length := Nat.lt_of_not_le fun le => by simp [le] at bit
    have ih := ih (sets := sets.set c 0) distinct.tail (by grind)
    have : 0 < sets.countP (·.testBit lane) := List.countP_pos_iff.2 ⟨sets[c], by simp, by simpa [lt] using bit⟩
    simp [List.countP_set lt, show sets[c].testBit lane by simpa [lt] using bit] at ih
    simp only [List.length_cons]
    omega

/-- Every answer weighs 1 or more, so a guess spills at least the answers less the groups. -/
theorem spills_of_count {S met : List Nat} {row : Array Nat} (ord : Ordered T S)
    (h : ∀ a ∈ S, (met.getD (code row a) 0).testBit lane) :
    Spills T row S (S.length - met.countP (·.testBit lane)) := by
  intro late early
  have few := length_le_countP (places := (S.filter (!late ·)).map (code row)) (sets := met) (lane := lane)
    (by rw [List.Nodup, List.pairwise_map, List.pairwise_filter]; exact early.imp (by grind)) (by grind)
  have rest : S.length ≤ (S.filter (!late ·)).length + sumOf (fun a => if late a then T.weight a else 0) S := by
    have positive := ord.positive
    clear few h ord early
    induction S <;> grind [sumOf]
  rw [List.length_map] at few
  omega

theorem spillNeeded_le (won : Nat) : spillNeeded T claim won ≤ spillNeeded T claim 0 + won := by
  grind [spillNeeded]

theorem rule_9 (valid : T.Valid) (ord : Ordered T claim.members) (found : claims[lane]? = some claim)
    (h : ((Batch.of T cert claims).doubtful T (T.row g)).testBit lane = false) :
    Spills T (T.row g) claim.members (spillNeeded T claim (won T (T.row g) claim.members)) := by
  simp only [Batch.doubtful, Nat.testBit_or, Bool.or_eq_false_iff] at h
  generalize hmet : scatter _ _ (Batch.of T cert claims).held _ = met at h
  obtain ⟨counted, groups⟩ := Counter.foldl_spec _ _ h.1
  obtain ⟨negatives, start⟩ := Counter.of_spec (lanesWhere (!countable T ·) claims) 8
    (fun claim => min (claim.members.length - spillNeeded T claim 0) 255) found
  have groups := Nat.le_trans groups start
  have counted : countable T claim := by simpa [Batch.of, negatives, testBit_lanesWhere _ found] using counted
  have holds : ∀ a ∈ claim.members, (met.getD (code (T.row g) a) 0).testBit lane := fun a ha => by
    have lt : a < T.weights.size := Nat.lt_of_not_le fun le => by simpa [Table.weight, le] using ord.positive a ha
    obtain ⟨lanes, mem, bit⟩ :=
      (lanesByKey_spec (fun claim => if countable T claim then claim.members else []) found).2 ⟨lt, by simpa [counted]⟩
    rw [← hmet, Batch.of, testBit_scatter _ _ _ (by simpa using valid.code_lt g a)]
    exact .inr ⟨_, mem, rfl, bit⟩
  have prize : won T (T.row g) claim.members ≤ if (met.getD 0 0).testBit lane then 1 else 0 := by
    obtain nothing | ⟨a, ha, wins, eq⟩ := won_eq valid ord g
    · omega
    · have bit := wins ▸ holds a ha
      rw [eq, if_pos bit]
      exact valid.weight_le (by grind) a
  refine (spills_of_count (met := met.toList) (lane := lane) ord (by simpa using holds)).mono ?_
  have := spillNeeded_le (T := T) (claim := claim) (won T (T.row g) claim.members)
  have := of_decide_eq_true counted
  rw [List.countP_cons] at groups
  omega

theorem untrapped_sound {lanes : Nat} (line : Line T cert claim g d takes) (found : claims[lane]? = some claim)
    (bit : lanes.testBit lane) : ((Batch.of T cert claims).untrapped (T.row g) lanes).testBit lane := by
  rw [Batch.untrapped, Batch.of, List.map_toArray, List.foldl_toArray]
  refine List.foldlRecOn (motive := fun lanes : Nat => lanes.testBit lane) _ _ bit fun _ bit _ mem => ?_
  obtain ⟨⟨inside, number⟩, listed, rfl⟩ := List.mem_map.1 mem
  cases trapped : inside.testBit lane
  · have lt := (List.getElem?_eq_some_iff.1 found).1
    dsimp only
    split <;> simp [bit, trapped, lt]
  · have useful := ((lanesByKey_spec (usefulTraps cert) found).1 ⟨inside, listed, trapped⟩).2
    have parted := rule_6 line (List.mem_ite_nil_left.1 useful).2
    simp only [parted, Bool.and_false, Bool.false_eq_true, if_false, bit]

theorem passes_sound {fixed : Bool} (line : Line T cert claim g d takes) (legal : claim.Legal g) (mem : claim ∈ claims)
    (sooner : fixed = false → claim.Holds T d) (h : (Batch.of T cert claims).passes T cert fixed g) :
    AtLeast claim.bound (cost T claim.members takes) := by
  obtain ⟨lane, found⟩ := List.getElem?_of_mem mem
  cases doubt : ((Batch.of T cert claims).doubtful T (T.row g)).testBit lane
  · exact spillNeeded_sound line.valid line.ord line.turns line.move (rule_9 line.valid line.ord found doubt)
  · have h := allLanes_spec (lane := lane) h (untrapped_sound line found doubt)
    simp only [Batch.of, Nat.zero_add, List.getElem?_toArray, found, Option.all_some,
      show claim.bars g = false from legal,
      Bool.false_or, Bool.or_eq_true, Bool.and_eq_true, Bool.not_eq_true'] at h
    exact h.elim (fun h => rule_5 line h.2 (sooner h.1)) (refutes_sound line)

theorem mem_batches (mem : claim ∈ claims) : ∃ batch ∈ batches claims, claim ∈ batch := by
  obtain ⟨i, lt, rfl⟩ := List.getElem_of_mem mem
  refine ⟨_, List.mem_map_of_mem (a := i / batchSize) (List.mem_range.2 ?_),
    List.mem_of_getElem? (i := i % batchSize) ?_⟩
  · exact Nat.lt_succ_of_le (Nat.div_le_div_right (Nat.le_of_lt lt))
  · rw [List.getElem?_take_of_lt (Nat.mod_lt _ (by decide)), List.getElem?_drop, Nat.div_add_mod',
      List.getElem?_eq_getElem]

/-- What `follow` has shown of one claim. -/
theorem follow_spec {fixed : Bool} {guesses : List Nat} (h : follow T cert claims fixed guesses)
    (mem : claim ∈ claims) :
    Ordered T claim.members ∧ (settled cert claim ∨ claim.members ≠ [] ∧
      ∃ batch, claim ∈ batch ∧ ∀ g ∈ guesses, (Batch.of T cert batch).passes T cert fixed g) := by
  simp only [follow, Bool.and_eq_true, List.all_eq_true] at h
  refine ⟨.of_ordered (h.1.1 claim mem), ?_⟩
  cases hs : settled cert claim
  · have left : claim ∈ claims.filter (!settled cert ·) := by simp [mem, hs]
    obtain ⟨batch, listed, inside⟩ := mem_batches left
    exact .inr ⟨by simpa using h.1.2 claim left, batch, inside, h.2 batch listed⟩
  · exact .inl rfl

theorem follow_step (valid : T.Valid) (h : follow T cert claims false (.range T.guesses.size)) (mem : claim ∈ claims)
    (turns : d ≤ claim.turns) (sooner : ∀ e < d, cert.Holds T e ∧ claim.Holds T e)
    (smaller : ∀ trap ∈ cert.claims, trap.members.length < claim.members.length → d ≤ trap.turns → trap.Holds T d) :
    claim.Holds T d := by
  obtain ⟨ord, settled | ⟨some, batch, inside, passes⟩⟩ := follow_spec h mem
  · exact settled_sound valid ord turns settled smaller
  · intro takes winnable
    match d, winnable with
    | 0, h | _ + 1, .inl h => exact (some h).elim
    | d + 1, .inr ⟨g, listed, legal, move⟩ =>
      obtain ⟨later, own⟩ := sooner d (Nat.lt_succ_self d)
      exact passes_sound ⟨valid, ord, turns, later, move⟩ legal inside (fun _ => own)
        (passes g (List.mem_range.2 listed))

theorem certificate_holds (valid : T.Valid) (h : follow T cert cert.claims.toList false (.range T.guesses.size))
    (d : Nat) : cert.Holds T d := by
  induction d using Nat.strongRecOn with | _ d sooner
  intro claim
  induction size : claim.members.length using Nat.strongRecOn generalizing claim with | _ _ smaller
  exact fun mem turns => follow_step valid h (by simpa) turns
    (fun e lt => ⟨sooner e lt, sooner e lt claim mem (by omega)⟩)
    fun trap mem fewer => smaller _ (size ▸ fewer) trap rfl mem

/-- Any other claim that follows from them holds too. -/
theorem follow_sound (valid : T.Valid) (holds : ∀ d, cert.Holds T d)
    (h : follow T cert [claim] false (.range T.guesses.size))
    (turns : d ≤ claim.turns) : claim.Holds T d := by
  induction d using Nat.strongRecOn with | _ d sooner
  exact follow_step valid h (.head _) turns (fun e lt => ⟨holds e, sooner e lt (by omega)⟩)
    fun trap mem _ => holds d trap mem

end Wordle
