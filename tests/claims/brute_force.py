CLAIMS = {"winner": lambda said: said.costs <= said.at("cheapest").costs}
