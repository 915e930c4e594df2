import Wordle.Check.Table
/-! The table holds the specification's colours. -/
namespace Wordle

theorem spareCount_eq (letter : Char) (guess answer : Word) (count : Nat) :
    spareCount letter guess answer count = count + (unmatched guess answer).count letter := by
  fun_induction spareCount letter guess answer count with
  | case1 g guess a answer count ih =>
    rw [ih, unmatched]
    by_cases g = a <;> by_cases a = letter <;> simp_all <;> omega
  | case2 guess answer count h => rw [unmatched.eq_2 _ _ h]; rfl

theorem encodeFrom_eq_paint (guess answer gs as : Word) (yellow spare : List Char)
    (h : ∀ letter, spare.count letter = spareCount letter guess answer 0 - yellow.countP (· = letter)) :
    encodeFrom guess answer yellow gs as = encode (paint spare gs as) := by
  induction gs generalizing as yellow spare with
  | nil => simp [encodeFrom, paint, encode]
  | cons g gs ih =>
    cases as with
    | nil => simp [encodeFrom, paint, encode]
    | cons a as =>
      have spare_iff : g ∈ spare ↔ yellow.countP (· = g) < spareCount g guess answer 0 := by
        rw [← List.count_pos_iff, h]; omega
      have erased := ih as (g :: yellow) (spare.erase g) fun letter => by
        rw [List.count_erase, h, List.countP_cons]
        by_cases g = letter <;> simp [*] <;> omega
      simp only [encodeFrom, paint, ← spare_iff, ih as yellow spare h, erased]
      repeat' split
      all_goals rfl

theorem encodeFrom_eq (guess answer : Word) : encodeFrom guess answer [] guess answer = encode (colours guess answer) :=
  encodeFrom_eq_paint _ _ _ _ _ _ (by simp [spareCount_eq])

theorem encode_lt (shown : List Colour) : encode shown < 3 ^ shown.length := by
  fun_induction encode shown <;> simp only [List.length_cons, List.length_nil, Nat.pow_succ] <;> omega

theorem encode_injective : ∀ {xs ys : List Colour}, xs.length = ys.length → encode xs = encode ys → xs = ys
  | [], [], _, _ => rfl
  | x :: xs, y :: ys, length, h => by
    have ih := encode_injective (xs := xs) (ys := ys) (by simpa using length)
    cases x <;> cases y <;> simp only [encode] at h <;> first | omega | rw [ih (by omega)]

theorem length_paint (spare : List Char) (guess answer : Word) (h : guess.length = answer.length) :
    (paint spare guess answer).length = guess.length := by
  induction guess generalizing spare answer <;> cases answer <;> grind [paint]

theorem encode_paint_eq_zero (spare : List Char) (guess answer : Word) (h : guess.length = answer.length) :
    encode (paint spare guess answer) = 0 ↔ guess = answer := by
  induction guess generalizing spare answer <;> cases answer <;> grind [paint, encode]

/-- All that the rules need of a table. -/
structure Table.Valid (T : Table) : Prop where
  code_lt : ∀ g a, code (T.row g) a < T.codes
  blank_eq : ∀ c, T.blank.get! c = 0
  /-- A guess wins one answer at most, and has that answer's own row. -/
  wins_one : ∀ {g a b}, code (T.row g) a = 0 → code (T.row g) b = 0 → a = b
  own_row : ∀ {g a}, code (T.row g) a = 0 → T.ownRow a = T.row g
  weight_le : T.unweighted → ∀ a, T.weight a ≤ 1

variable {game : Game} {g a b : Nat}

theorem guess_eq (hg : g < game.guesses.length) : game.table.guess g = game.guesses[g] := by
  simp [Game.table, Table.guess, hg]

theorem answer_eq (ha : a < game.answers.length) : game.table.answer a = game.answers[a].1 := by
  simp [Game.table, Table.answer, ha]

theorem weight_eq (ha : a < game.answers.length) : game.table.weight a = game.answers[a].2 := by
  simp [Game.table, Table.weight, ha]

theorem code_eq (game : Game) (g a : Nat) : code (game.table.row g) a =
    if g < game.guesses.length ∧ a < game.answers.length then
      encode (colours (game.table.guess g) (game.table.answer a)) else 1 := by
  by_cases hg : g < game.guesses.length <;> by_cases ha : a < game.answers.length <;>
    simp [Game.table, Table.row, Table.guess, Table.answer, code, encodeFrom_eq, hg, ha]

theorem lengths (wf : game.wellFormed) (hg : g < game.guesses.length) (ha : a < game.answers.length) :
    (game.table.guess g).length = game.length ∧ (game.table.answer a).length = game.length := by
  simp only [Game.wellFormed, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq] at wf
  rw [guess_eq hg, answer_eq ha]
  exact ⟨wf.1.1 _ (List.getElem_mem hg), wf.1.2 _ (List.getElem_mem ha)⟩

theorem length_colours (wf : game.wellFormed) (hg : g < game.guesses.length) (ha : a < game.answers.length) :
    (colours (game.table.guess g) (game.table.answer a)).length = game.length := by
  have := lengths wf hg ha
  rw [colours, length_paint] <;> omega

theorem code_eq_zero (wf : game.wellFormed) : code (game.table.row g) a = 0 ↔
    g < game.guesses.length ∧ a < game.answers.length ∧ game.table.guess g = game.table.answer a := by
  rw [code_eq]
  split
  next h =>
    have := lengths wf h.1 h.2
    rw [colours, encode_paint_eq_zero _ _ _ (by omega)]
    simp [h]
  next => grind

theorem colours_eq_of_code_eq (wf : game.wellFormed) (hg : g < game.guesses.length) (ha : a < game.answers.length)
    (hb : b < game.answers.length) (h : code (game.table.row g) b = code (game.table.row g) a) :
    colours (game.table.guess g) (game.table.answer b) = colours (game.table.guess g) (game.table.answer a) :=
  encode_injective (by rw [length_colours wf hg ha, length_colours wf hg hb]) (by simpa [code_eq, hg, ha, hb] using h)

theorem table_valid (wf : game.wellFormed) : game.table.Valid where
  code_lt g a := by
    have codes : game.table.codes = 3 ^ game.length + 1 := by simp [Game.table, Table.codes, ByteArray.size]
    have : 0 < 3 ^ game.length := Nat.pow_pos (by decide)
    rw [code_eq, codes]
    split
    next h => exact Nat.lt_succ_of_lt (length_colours wf h.1 h.2 ▸ encode_lt _)
    next => omega
  blank_eq c := by
    simp only [Game.table, ByteArray.get!]
    by_cases h : c < 3 ^ game.length + 1 <;> simp [h] <;> rfl
  wins_one {g a b} ha hb := by
    obtain ⟨_, ha, ea⟩ := (code_eq_zero wf).1 ha
    obtain ⟨_, hb, eb⟩ := (code_eq_zero wf).1 hb
    simp only [Game.wellFormed, Bool.and_eq_true, decide_eq_true_eq] at wf
    rw [ea, answer_eq ha, answer_eq hb] at eb
    exact (List.getElem?_inj (by simpa) wf.2).1 (by simp [ha, hb, eb])
  own_row {g a} h := by
    obtain ⟨hg, ha, same⟩ := (code_eq_zero wf).1 h
    rw [guess_eq hg, answer_eq ha] at same
    have := List.idxOf_lt_length_of_mem (List.getElem_mem hg)
    simp [Game.table, Table.ownRow, Table.row, ha, hg, ← same, this]
  weight_le h a := by
    by_cases ha : a < game.answers.length
    · exact weight_eq ha ▸ of_decide_eq_true (List.all_eq_true.1 h _ (List.getElem_mem ha))
    · simp [Game.table, Table.weight, ha]

end Wordle
