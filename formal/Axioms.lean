import Wordle.Theorems

#print axioms Wordle.lower_bound
#print axioms Wordle.impossible
#print axioms Wordle.reached
