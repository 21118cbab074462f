from claims import Said, ties

CLAIMS = {
    **dict.fromkeys(("model_wins", "model_wins_few"), lambda said: said.contest[0] < said.contest[1]),
    **dict.fromkeys(("mean_wins", "mean_wins_few"), lambda said: said.contest[0] > said.contest[1]),
    **dict.fromkeys(("neither_wins", "neither_wins_few"), lambda said: ties(said.contest)),
    **dict.fromkeys(("explains_most", "explains_some", "explains_little"), Said.gives_the_share),
    "explains_nothing": lambda said: ties(said.costs),
    "explains_all": lambda said: said.costs[0] < 0.001 * said.costs[1],
}
