import Wordle.Proof.Colours
/-! Positions and claims: what they mean, and that a winning strategy makes the whole game a winnable position. -/
namespace Wordle
variable (T : Table)

def groupOf (g a : Nat) (S : List Nat) : List Nat := S.filter (code (T.row g) · = code (T.row g) a)

/-- Each answer of `S` pays for the guess `g`, and each group that it does not win goes on as `next` says. -/
structure Move (next : (Nat → Prop) → List Nat → (Nat → Nat) → Prop) (legal : Nat → Prop) (S : List Nat)
    (takes : Nat → Nat) (g : Nat) : Prop where
  pays : ∀ a ∈ S, 1 ≤ takes a
  goes_on : ∀ a ∈ S, code (T.row g) a ≠ 0 →
    next (fun later => legal later ∧ T.allows (T.clue g a) later) (groupOf T g a S) (takes · - 1)

/-- With these turns and legal guesses, the answers `S` can all be won, each `a` in at most `takes a` guesses. -/
def Winnable : (turns : Nat) → (legal : Nat → Prop) → (S : List Nat) → (takes : Nat → Nat) → Prop
  | 0, _, S, _ => S = []
  | turns + 1, legal, S, takes => S = [] ∨ ∃ g < T.guesses.size, legal g ∧ Move T (Winnable turns) legal S takes g

def cost (S : List Nat) (takes : Nat → Nat) : Nat := sumOf (fun a => T.weight a * takes a) S

/-- `bound ≤ amount`, where `none` is infinity. -/
def AtLeast (bound : Option Nat) (amount : Nat) : Prop := ∃ b, bound = some b ∧ b ≤ amount

def Claim.Legal (claim : Claim) (g : Nat) : Prop := claim.bars g = false

/-- The claim is true of play that takes `turns` turns at most. -/
def Claim.Holds (claim : Claim) (turns : Nat) : Prop :=
  ∀ takes, Winnable T turns claim.Legal claim.members takes → AtLeast claim.bound (cost T claim.members takes)

variable {T} {d g a b : Nat} {legal legal' : Nat → Prop} {S S' : List Nat} {takes : Nat → Nat}

theorem AtLeast.mono {bound : Option Nat} (h : AtLeast bound a) (le : a ≤ b) : AtLeast bound b :=
  h.imp fun _ h => ⟨h.1, Nat.le_trans h.2 le⟩

@[simp] theorem mem_groupOf : b ∈ groupOf T g a S ↔ b ∈ S ∧ code (T.row g) b = code (T.row g) a := by simp [groupOf]

/-- Fewer answers and more legal guesses do no harm. -/
theorem Winnable.mono (h : Winnable T d legal S takes) (more : ∀ g, legal g → legal' g) (fewer : S' ⊆ S) :
    Winnable T d legal' S' takes := by
  induction d generalizing legal legal' S S' takes with
  | zero => exact List.subset_nil.1 ((show S = [] from h) ▸ fewer)
  | succ d ih =>
    obtain rfl | ⟨g, listed, allowed, move⟩ := h
    · exact .inl (List.subset_nil.1 fewer)
    · refine .inr ⟨g, listed, more g allowed, fun a ha => move.pays a (fewer ha), fun a ha missed => ?_⟩
      exact ih (move.goes_on a (fewer ha) missed) (fun _ h => ⟨more _ h.1, h.2⟩) (List.filter_subset _ fewer)

theorem Winnable.one (h : Winnable T d legal S takes) (ha : a ∈ S) : 1 ≤ d ∧ 1 ≤ takes a := by
  match d, h with
  | 0, h | _ + 1, .inl h => simp [show S = [] from h] at ha
  | _ + 1, .inr ⟨_, _, _, move⟩ => exact ⟨by omega, move.pays a ha⟩

theorem Move.missed (move : Move T (Winnable T d) legal S takes g) (ha : a ∈ S) (missed : code (T.row g) a ≠ 0) :
    1 ≤ d ∧ 2 ≤ takes a := by
  have := (move.goes_on a ha missed).one (a := a) (by simpa)
  omega

/-- Of two answers, one is not won by the next guess. -/
theorem Winnable.two (valid : T.Valid) (h : Winnable T d legal S takes) (ha : a ∈ S) (hb : b ∈ S) (ne : a ≠ b) :
    2 ≤ d ∧ (2 ≤ takes a ∨ 2 ≤ takes b) := by
  match d, h with
  | 0, h | _ + 1, .inl h => simp [show S = [] from h] at ha
  | _ + 1, .inr ⟨g, _, _, move⟩ =>
    have := move.missed ha
    have := move.missed hb
    have := valid.wins_one (g := g) (a := a) (b := b)
    omega

section Strategy
variable {game : Game} {strategy : Strategy} {rows : List Row}

/-- After these rows the strategy wins each answer of `S` within `turns`, and within `takes`. -/
def Finds (game : Game) (strategy : Strategy) (turns : Nat) (rows : List Row) (S : List Nat) (takes : Nat → Nat) :=
  ∀ a ∈ S, a < game.answers.length ∧ ∃ n, play game strategy (game.table.answer a) turns rows = some n ∧ n ≤ takes a

def Keeps (game : Game) (rows : List Row) (g : Nat) : Prop := ∀ row ∈ rows, game.table.allows row g

theorem Finds.first (h : Finds game strategy (d + 1) rows S takes) (ha : a ∈ S) :
    let g := game.guesses.idxOf (strategy rows)
    g < game.guesses.length ∧ game.table.guess g = strategy rows ∧ Keeps game rows g := by
  obtain ⟨_, n, played, _⟩ := h a ha
  simp only [play, Option.ite_none_right_eq_some] at played
  have listed := List.idxOf_lt_length_of_mem played.1.1
  have word : game.table.guess _ = strategy rows := (guess_eq listed).trans (List.getElem_idxOf listed)
  exact ⟨listed, word, fun row mem => by rw [Table.allows, word]; exact played.1.2 row mem⟩

theorem Finds.move (wf : game.wellFormed) (h : Finds game strategy (d + 1) rows S takes)
    (later : ∀ {rows S takes}, Finds game strategy d rows S takes → Winnable game.table d (Keeps game rows) S takes)
    (more : ∀ g, Keeps game rows g → legal g) :
    Move game.table (Winnable game.table d) legal S takes (game.guesses.idxOf (strategy rows)) where
  pays a ha := by
    obtain ⟨_, n, played, _⟩ := h a ha
    simp only [play] at played
    grind [Option.map_eq_some_iff]
  goes_on a ha missed := by
    obtain ⟨listed, word, _⟩ := h.first ha
    generalize game.guesses.idxOf (strategy rows) = g at *
    refine (later (rows := game.table.clue g a :: rows) fun b hb => ?_).mono ?_ (List.Subset.refl _)
    · obtain ⟨hb, alike⟩ := mem_groupOf.1 hb
      obtain ⟨exists_b, n, played, le⟩ := h b hb
      have same := colours_eq_of_code_eq wf listed (h a ha).1 exists_b alike
      have other : strategy rows ≠ game.table.answer b := fun eq =>
        missed (alike ▸ (code_eq_zero wf).2 ⟨listed, exists_b, word.trans eq⟩)
      simp only [play, other, if_false, Option.ite_none_right_eq_some, Option.map_eq_some_iff] at played
      obtain ⟨_, m, played, rfl⟩ := played
      exact ⟨exists_b, m, by rw [Table.clue, ← same, word, played], Nat.le_sub_one_of_lt le⟩
    · exact fun g keeps => ⟨more g fun row mem => keeps row (.tail _ mem), keeps _ (.head _)⟩

theorem Finds.winnable (wf : game.wellFormed) (h : Finds game strategy d rows S takes) :
    Winnable game.table d (Keeps game rows) S takes := by
  induction d generalizing rows S takes with
  | zero => exact List.eq_nil_iff_forall_not_mem.2 fun a ha => by simpa [play] using h a ha
  | succ d ih =>
    match S with
    | [] => exact .inl rfl
    | _ :: _ =>
      obtain ⟨listed, _, keeps⟩ := h.first (.head _)
      exact .inr ⟨_, by simpa [Game.table] using listed, keeps, h.move wf ih fun _ => id⟩

end Strategy
end Wordle
