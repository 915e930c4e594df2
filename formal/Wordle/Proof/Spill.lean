import Wordle.Check.Rules
import Wordle.Proof.Winnable
/-! Rules 1, 2 and 4 are sound. -/
namespace Wordle
variable {T : Table} {d g k : Nat} {legal : Nat → Prop} {S : List Nat} {takes f f' : Nat → Nat} {row : Array Nat}

theorem sumOf_le (h : ∀ a ∈ S, f a ≤ f' a) : sumOf f S ≤ sumOf f' S := by
  induction S <;> grind [sumOf]

theorem sumOf_add : sumOf (fun a => f a + f' a) S = sumOf f S + sumOf f' S := by
  induction S <;> grind [sumOf]

theorem sumOf_eq_zero (h : ∀ a ∈ S, f a = 0) : sumOf f S = 0 := by
  induction S <;> grind [sumOf]

theorem sumOf_filter (test : Nat → Bool) : sumOf f (S.filter test) = sumOf (fun a => if test a then f a else 0) S := by
  induction S <;> grind [sumOf]

/-- A sum with one term at most. -/
theorem sumOf_one {test : Nat → Prop} [DecidablePred test] (h : S.Pairwise fun a b => test a → ¬ test b) :
    sumOf (fun a => if test a then f a else 0) S = 0 ∨
      ∃ a ∈ S, test a ∧ sumOf (fun a => if test a then f a else 0) S = f a := by
  induction h with
  | nil => exact .inl rfl
  | @cons a rest others _ ih =>
    by_cases ha : test a
    · exact .inr ⟨a, .head _, ha, by rw [sumOf, sumOf_eq_zero fun b hb => if_neg (others b hb ha), if_pos ha]; rfl⟩
    · simpa [sumOf, ha] using ih

structure Ordered (T : Table) (S : List Nat) : Prop where
  sorted : S.Pairwise fun a b => a < b ∧ T.weight b ≤ T.weight a
  positive : ∀ a ∈ S, 0 < T.weight a

theorem Ordered.of_ordered (h : ordered T S) : Ordered T S := by
  fun_induction ordered T S with
  | case1 => exact ⟨.nil, nofun⟩
  | case2 a => exact ⟨by simp, by simpa using h⟩
  | case3 a b rest ih =>
    simp only [Bool.and_eq_true, decide_eq_true_eq] at h
    obtain ⟨sorted, positive⟩ := ih h.2
    have := (List.pairwise_cons.1 sorted).1
    exact ⟨.cons (by grind) sorted, by grind⟩

theorem Ordered.filter (h : Ordered T S) (test : Nat → Bool) : Ordered T (S.filter test) :=
  ⟨h.sorted.filter _, fun a ha => h.positive a (List.mem_filter.1 ha).1⟩

/-- All but at most one answer of each group is `late`. -/
abbrev OneEarly (row : Array Nat) (late : Nat → Bool) (S : List Nat) : Prop :=
  S.Pairwise fun a b => code row a = code row b → late a ∨ late b

/-- The spill is at least `k`: whichever one answer of each group is left out, the rest weigh that much. -/
def Spills (T : Table) (row : Array Nat) (S : List Nat) (k : Nat) : Prop :=
  ∀ late, OneEarly row late S → k ≤ sumOf (fun a => if late a then T.weight a else 0) S

theorem Spills.mono {less : Nat} (h : Spills T row S k) (le : less ≤ k) : Spills T row S less :=
  fun late early => Nat.le_trans le (h late early)

theorem get!_set! (seen : ByteArray) {c other : Nat} (ne : other ≠ c) :
    (seen.set! c 1).get! other = seen.get! other := by
  simp only [ByteArray.set!, ByteArray.get!]
  grind

theorem unspilled_le {late : Nat → Bool} (sorted : S.Pairwise fun a b => a < b ∧ T.weight b ≤ T.weight a)
    (early : OneEarly row late S) (seen : ByteArray) (need : Nat) :
    need ≤ unspilled T row S seen need +
      sumOf (fun a => if late a ∨ seen.get! (code row a) ≠ 0 then T.weight a else 0) S := by
  fun_induction unspilled T row S seen need with
  | case1 | case2 => omega
  | case3 a rest seen need _ fresh ih =>
    -- `a` is the heaviest of its group. If another is the early one, `a` is late, and pays for it.
    have ih := ih sorted.tail early.tail
    have split :
        sumOf (fun b => if late b ∨ (seen.set! (code row a) 1).get! (code row b) ≠ 0 then T.weight b else 0) rest ≤
        sumOf (fun b => if late b ∨ seen.get! (code row b) ≠ 0 then T.weight b else 0) rest +
        sumOf (fun b => if ¬ late b ∧ code row b = code row a then T.weight b else 0) rest := by
      rw [← sumOf_add]
      exact sumOf_le fun b _ => by have := get!_set! seen (c := code row a) (other := code row b); grind
    rw [sumOf]
    obtain nobody | ⟨b, hb, ⟨_, _⟩, one⟩ := sumOf_one (S := rest) (f := T.weight)
      (test := fun b => ¬ late b ∧ code row b = code row a) (early.tail.imp (by grind))
    · omega
    · have := List.rel_of_pairwise_cons sorted hb
      have := List.rel_of_pairwise_cons early hb
      rw [if_pos (by grind)]
      omega
  | case4 a rest seen need _ met ih =>
    have ih := ih sorted.tail early.tail
    rw [sumOf, if_pos (.inr met)]
    omega

theorem spills_unspilled (valid : T.Valid) (ord : Ordered T S) (row : Array Nat) (need : Nat) :
    Spills T row S (need - unspilled T row S T.blank need) := fun late early => by
  have := unspilled_le ord.sorted early T.blank need
  simp only [valid.blank_eq, ne_eq, not_true_eq_false, or_false] at this
  omega

theorem won_eq (valid : T.Valid) (ord : Ordered T S) (g : Nat) :
    won T (T.row g) S = 0 ∨ ∃ a ∈ S, code (T.row g) a = 0 ∧ won T (T.row g) S = T.weight a :=
  sumOf_one (ord.sorted.imp fun h ha hb => Nat.ne_of_lt h.1 (valid.wins_one ha hb))

/-- Of two answers in one group, one takes a third guess. -/
theorem Move.third (valid : T.Valid) (ord : Ordered T S) (move : Move T (Winnable T d) legal S takes g) :
    S.Pairwise fun a b => code (T.row g) a = code (T.row g) b → 2 ≤ d ∧ (3 ≤ takes a ∨ 3 ≤ takes b) :=
  ord.sorted.imp_of_mem fun {a b} ha hb lt alike => by
    have missed : code (T.row g) a ≠ 0 := fun won => Nat.ne_of_lt lt.1 (valid.wins_one won (alike ▸ won))
    have := (move.goes_on a ha missed).two valid (a := a) (b := b) (by simpa) (by simp [hb, alike]) (by omega)
    omega

theorem rule_1 (valid : T.Valid) (ord : Ordered T S) (move : Move T (Winnable T d) legal S takes g)
    (spills : Spills T (T.row g) S k) : 2 * sumOf T.weight S + k ≤ cost T S takes + won T (T.row g) S := by
  have late := spills (3 ≤ takes ·) ((move.third valid ord).imp fun h alike => by simpa using (h alike).2)
  refine Nat.le_trans (Nat.add_le_add_left late _) ?_
  rw [Nat.two_mul, cost, won, ← sumOf_add, ← sumOf_add, ← sumOf_add]
  refine sumOf_le fun a ha => ?_
  have := move.pays a ha
  have := move.missed ha
  have : ∀ n ≤ takes a, T.weight a * n ≤ T.weight a * takes a := fun _ => Nat.mul_le_mul_left _
  have := this 1; have := ‹∀ n ≤ takes a, _› 2; have := ‹∀ n ≤ takes a, _› 3
  simp only [decide_eq_true_eq]
  split <;> split <;> omega

theorem rule_2 (valid : T.Valid) (ord : Ordered T S) (move : Move T (Winnable T d) legal S takes g) (few : d < 2)
    (spills : Spills T (T.row g) S k) : k = 0 := by
  have := spills (fun _ => false) ((move.third valid ord).imp fun h alike => by have := h alike; omega)
  rwa [sumOf_eq_zero (by simp), Nat.le_zero] at this

theorem spillNeeded_sound {claim : Claim} (valid : T.Valid) (ord : Ordered T claim.members) (turns : d < claim.turns)
    (move : Move T (Winnable T d) legal claim.members takes g)
    (spills : Spills T (T.row g) claim.members (spillNeeded T claim (won T (T.row g) claim.members))) :
    AtLeast claim.bound (cost T claim.members takes) := by
  have first := rule_1 valid ord move spills
  have second := fun few => rule_2 valid ord move few spills
  have most : _ ≤ sumOf T.weight claim.members := spills (fun _ => true) (ord.sorted.imp (by simp))
  cases h : claim.bound <;> simp only [spillNeeded, h] at first second most
  · exfalso; split at most <;> simp only [*, if_true, if_false] at second <;> omega
  · refine ⟨_, rfl, ?_⟩; split at most <;> simp only [*, if_true, if_false] at first second <;> omega

theorem tooLate_sound {turns : Nat} (valid : T.Valid) (ord : Ordered T S) (late : tooLate turns S) (le : d ≤ turns) :
    ¬ Winnable T d legal S takes := fun h => by
  simp only [tooLate, decide_eq_true_eq] at late
  match S with
  | [] => simp at late
  | [a] => have := h.one (.head _); simp at late; omega
  | a :: b :: _ =>
    have := h.two valid (.head _) (.tail _ (.head _)) (Nat.ne_of_lt (List.rel_of_pairwise_cons ord.sorted (.head _)).1)
    omega

theorem unspilled_le_need (seen : ByteArray) (need : Nat) : unspilled T row S seen need ≤ need := by
  fun_induction unspilled T row S seen need <;> omega

theorem le_foldl {step : Nat → Nat → Nat} (grows : ∀ best a, best ≤ step best a) (best : Nat)
    (h : k ≤ best ∨ ∃ a ∈ S, ∀ best, k ≤ step best a) : k ≤ S.foldl step best := by
  induction S generalizing best with
  | nil => simpa using h
  | cons a rest ih => exact ih _ (by have := grows best a; grind)

theorem rule_4 (valid : T.Valid) (ord : Ordered T S) (h : Winnable T d legal S takes) :
    2 * sumOf T.weight S - saving T S ≤ cost T S takes := by
  match d, h with
  | 0, h | _ + 1, .inl h => simp [show S = [] from h, sumOf]
  | _ + 1, .inr ⟨g, _, _, move⟩ =>
    obtain outside | ⟨a, ha, wins, prize⟩ := won_eq valid ord g
    · have := rule_1 valid ord move (k := 0) fun _ _ => Nat.zero_le _
      omega
    · have := rule_1 valid ord move (spills_unspilled valid ord _ (T.weight a))
      have le := unspilled_le_need (T := T) (row := T.row g) (S := S) T.blank (T.weight a)
      have : unspilled T (T.row g) S T.blank (T.weight a) ≤ saving T S :=
        le_foldl (by grind) 0 (.inr ⟨a, ha, by rw [valid.own_row wins]; grind⟩)
      omega

end Wordle
