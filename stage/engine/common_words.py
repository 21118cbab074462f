"""Words that scenes share. A lesson file rewords them under "common"."""

SENTENCES = {
    "opening": "Can a machine predict what nobody measured? {x}: {where}. {y}: unknown.",
    "opening_again": "Can a machine predict the next measurement? {x}: {where}. {y}: unknown.",
    "recap": "Make a guess. Score its misses. Step downhill, and repeat.",
    "closing": "So {rows} rows become a rule. For {where}, it predicts {answer}. That is machine learning.",
    "closing_rough": "So {rows} rows become a rough rule. For {where}, it guesses {answer}. That is machine learning.",
}

LABELS = {
    "film_title": "How a machine learns a line",
    "film_kicker": "Linear regression and gradient descent",
    "closing_title": "Guess, score, step, repeat",
    "recap_guess": "1  Guess",
    "recap_score": "2  Score",
    "recap_step": "3  Step downhill",
    "credit": "Data: {credit}",
    "sample": "Fitted on all {rows} rows; {shown} are drawn",
    "date_axis": "{x} (x is days since {date})",
    "step": "step",
    "slope": "slope",
    "intercept": "intercept",
    "height": "height at {where}",
    "cost": "cost",
    "gd": "plain descent",
    "mini_batch": "mini-batches of {size}",
    "momentum": "momentum",
    "nesterov": "Nesterov",
    "rmsprop": "RMSProp",
    "adam": "Adam",
}
