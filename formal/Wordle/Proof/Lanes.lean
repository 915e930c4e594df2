import Wordle.Check.Lanes
/-! What the operations on lanes do to any one lane. -/
namespace Wordle
variable {α : Type} {items : List α} {item : α} {lane k size : Nat}

theorem testBit_lanesWhere (test : α → Bool) (h : items[lane]? = some item) :
    (lanesWhere test items).testBit lane = test item := by
  induction items generalizing lane with
  | nil => simp at h
  | cons first rest ih =>
    have := Bool.toNat_le (test first)
    cases lane with
    | zero => cases h; cases h : test item <;> simp [lanesWhere, h]
    | succ lane => rw [lanesWhere, Nat.testBit_succ, ← ih (lane := lane) h]; congr 1; omega

@[simp] theorem size_scatter (key lanes : α → Nat) (table : Array Nat) :
    (scatter key lanes items.toArray table).size = table.size := by
  rw [scatter, List.foldl_toArray]
  induction items generalizing table <;> simp [*]

theorem testBit_scatter (key lanes : α → Nat) (table : Array Nat) (lt : k < table.size) :
    ((scatter key lanes items.toArray table).getD k 0).testBit lane ↔
      (table.getD k 0).testBit lane ∨ ∃ item ∈ items, key item = k ∧ (lanes item).testBit lane := by
  rw [scatter, List.foldl_toArray]
  induction items generalizing table with
  | nil => simp
  | cons first rest ih =>
    rw [List.foldl_cons, ih _ (by simpa)]
    by_cases h : key first = k <;> simp [h, lt, Array.getElem_modify, or_assoc]

theorem transpose_spec (keys : α → List Nat) (h : items[lane]? = some item) : (transpose size keys items).size = size ∧
    ∀ k < size, ((transpose size keys items).getD k 0).testBit lane ↔ k ∈ keys item := by
  have fold (pairs : List (α × Nat)) (table : Array Nat) :
      let result := pairs.foldl (fun table pair => scatter id (fun _ => 1 <<< pair.2) (keys pair.1).toArray table) table
      result.size = table.size ∧ ∀ k < table.size, (result.getD k 0).testBit lane ↔
        (table.getD k 0).testBit lane ∨ ∃ pair ∈ pairs, k ∈ keys pair.1 ∧ pair.2 = lane := by
    induction pairs generalizing table with
    | nil => simp
    | cons pair rest ih =>
      refine ⟨(ih _).1.trans (size_scatter ..), fun k lt => ((ih _).2 k (by simpa)).trans ?_⟩
      rw [testBit_scatter _ _ _ lt]
      simp only [Nat.one_shiftLeft, Nat.testBit_two_pow]
      grind
  obtain ⟨sizes, bits⟩ := fold items.zipIdx (.replicate size 0)
  refine ⟨sizes.trans (by simp), fun k lt => (bits k (by simpa)).trans ?_⟩
  simp [lt, List.mem_zipIdx_iff_getElem?, h]

theorem lanesByKey_spec (keys : α → List Nat) (h : items[lane]? = some item) :
    (∃ lanes, (lanes, k) ∈ lanesByKey size keys items ∧ lanes.testBit lane) ↔ k < size ∧ k ∈ keys item := by
  obtain ⟨sizes, bits⟩ := transpose_spec (size := size) keys h
  have bits := bits k
  simp only [lanesByKey, List.mem_filter, List.mem_zipIdx_iff_getElem?, Array.getElem?_toList]
  by_cases lt : k < size
  · simp only [Array.getD_eq_getD_getElem?, Array.getElem?_eq_getElem (Nat.lt_of_lt_of_eq lt sizes.symm)] at *
    have := Nat.zero_testBit lane
    grind
  · simp [sizes, lt]

def Counter.value (lane : Nat) : Counter → Nat
  | .digit ones higher => (ones.testBit lane).toNat + 2 * higher.value lane
  | .negative _ => 0

theorem Counter.of_spec (negative digits : Nat) (start : α → Nat) (h : items[lane]? = some item) :
    (of items negative start digits).negatives = negative ∧
      (of items negative start digits).value lane ≤ start item := by
  induction digits generalizing start with
  | zero => simp [of, negatives, value]
  | succ digits ih =>
    have := ih (start · / 2)
    simp only [of, negatives, value, testBit_lanesWhere _ h]
    by_cases odd : start item % 2 = 1 <;> simp [odd] <;> omega

theorem Counter.decrement_spec (counter : Counter) (lanes : Nat)
    (h : (counter.decrement lanes).negatives.testBit lane = false) :
    counter.negatives.testBit lane = false ∧
      (counter.decrement lanes).value lane + (lanes.testBit lane).toNat = counter.value lane := by
  fun_induction decrement counter lanes with
  | case1 => simpa using h
  | case2 => simp_all [negatives, value]
  | case3 lanes _ ones higher flipped ih =>
    obtain ⟨stays, ih⟩ := ih h
    refine ⟨stays, ?_⟩
    simp only [value, ← ih, flipped, Nat.testBit_and, Nat.testBit_xor]
    cases ones.testBit lane <;> cases lanes.testBit lane <;> simp <;> omega

theorem Counter.foldl_spec (sets : List Nat) (counter : Counter)
    (h : (sets.foldl decrement counter).negatives.testBit lane = false) :
    counter.negatives.testBit lane = false ∧ sets.countP (·.testBit lane) ≤ counter.value lane := by
  induction sets generalizing counter with
  | nil => simpa using h
  | cons lanes rest ih =>
    obtain ⟨h, le⟩ := ih _ h
    obtain ⟨h, eq⟩ := decrement_spec _ _ h
    exact ⟨h, by grind⟩

theorem allLanesFrom_spec {test : Nat → Bool} {lanes first : Nat} (h : allLanesFrom test lanes first)
    (bit : lanes.testBit lane) : test (first + lane) := by
  induction lane generalizing lanes first with
  | zero => rw [allLanesFrom] at h; simp at bit; grind
  | succ lane ih =>
    rw [allLanesFrom, if_neg (by rintro rfl; simp at bit), Bool.and_eq_true] at h
    have := ih h.2 (Nat.testBit_succ .. ▸ bit)
    rwa [Nat.add_assoc, Nat.add_comm 1] at this

theorem allLanes_spec {test : Nat → Bool} {halvings lanes first : Nat} (h : allLanes test halvings lanes first)
    (bit : lanes.testBit lane) : test (first + lane) := by
  induction halvings generalizing lanes first lane with
  | zero => exact allLanesFrom_spec h bit
  | succ halvings ih =>
    rw [allLanes, if_neg (by rintro rfl; simp at bit)] at h
    generalize 32 * 2 ^ halvings = half at h
    simp only [Bool.and_eq_true] at h
    by_cases low : half ≤ lane
    · obtain ⟨rest, rfl⟩ := Nat.exists_eq_add_of_le low
      exact Nat.add_assoc .. ▸ ih h.2 (by simpa using bit)
    · exact ih h.1 (by simp [bit, low])

end Wordle
