"""The policy of each job: the best opener, a ranking, the least depth, a certificate."""
