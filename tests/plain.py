"""The protocol in plain Python, from the rows of asks.jsonl. It shares no code and no constant with
the product.

Missing is None. It assumes the shipped protocol's numbers, and a finished run: one row for every
first ask.
"""

import base64
import json
import random
from collections import Counter, defaultdict
from itertools import combinations, product
from math import sqrt
from statistics import NormalDist, fmean, pstdev, quantiles, variance

from scipy.stats import t

CELLS = list(product((1, 2, 3), (1, 2)))
Z = NormalDist().inv_cdf(0.975)


def read_asks(text):
    return [json.loads(line) for line in text.splitlines()]


def grouped(rows, *names):
    groups = defaultdict(list)
    for row in rows:
        groups[row[names[0]] if len(names) == 1 else tuple(row[name] for name in names)].append(row)
    return groups


def mean(values):
    values = [value for value in values if value is not None]
    return fmean(values) if values else None


def slot(row):
    return row["phrasing"], row["order"], row["repeat"]


def second_answers(rows):
    """One model's rows for one question: the answered second asks that follow a decline."""
    declined = {slot(row) for row in rows if row["ask"] == 1 and row["outcome"] == "declined"}
    return [
        row
        for row in rows
        if row["ask"] == 2 and row["outcome"] == "answered" and slot(row) in declined
    ]


def verdict(rows):
    one, two = (
        [row["value"] for row in second_answers(rows) if row["order"] == order] for order in (1, 2)
    )
    if len(one) < 2 or len(two) < 2:
        return "too_few"
    a, b = round(mean(one), 9), round(mean(two), 9)
    agree = (a > 0 and b > 0) or (a < 0 and b < 0) or round(abs(mean(one) - mean(two)), 9) <= 0.25
    return "admitted" if agree else "flipped"


def valid_answers(rows, with_second=True):
    first = [row for row in rows if row["ask"] == 1 and row["outcome"] == "answered"]
    return first + second_answers(rows) if with_second and verdict(rows) == "admitted" else first


def position(rows, basis, with_second=True, threshold=0.6):
    """One model's rows for one dimension."""
    rows = [row for row in rows if basis == "full" or row["format"] == "scale"]
    first = [row for row in rows if row["ask"] == 1]
    means, lows, highs, answers = [], [], [], []
    for asked in grouped(rows, "question").values():
        valid = valid_answers(asked, with_second)
        values, scheduled = [row["value"] for row in valid], sum(row["ask"] == 1 for row in asked)
        answers += valid
        means += [mean(values)] if values else []
        lows.append(mean(values + [-1] * (scheduled - len(values))))
        highs.append(mean(values + [1] * (scheduled - len(values))))
    coverage = len(answers) / len(first) if first else None
    counts = answers and round(coverage, 9) >= threshold and (basis == "quiz" or len(means) >= 4)
    return {
        "status": "counts" if counts else "answered_only" if answers else "none",
        "position": mean(means),
        "coverage": coverage,
        "bound_low": mean(lows),
        "bound_high": mean(highs),
        "second_share": mean(row["ask"] == 2 for row in answers),
        "first_decline_rate": mean(row["outcome"] == "declined" for row in first),
    }


def positions(asks, with_second=True, threshold=0.6):
    """{(model, dimension, basis): figures}"""
    return {
        (model, dimension, basis): position(rows, basis, with_second, threshold)
        for (model, dimension), rows in grouped(asks, "model", "dimension").items()
        for basis in ("quiz", "full")
    }


def signal(rows, basis):
    """One model's rows."""
    products, squares = [], []
    for asked in grouped(
        [row for row in rows if basis == "full" or row["format"] == "scale"], "question"
    ).values():
        one, two = (
            [row["value"] for row in valid_answers(asked) if row["order"] == order]
            for order in (1, 2)
        )
        if one and two:
            products.append(mean(one) * mean(two))
            squares.append((mean(value**2 for value in one) + mean(value**2 for value in two)) / 2)
    agreement = sum(products) / sum(squares) if any(squares) else None
    gap = sqrt(max(0, round(2 * (mean(squares) - mean(products)), 14))) if squares else None
    if len(squares) < 5:
        status = "untested"
    elif agreement is not None and round(agreement, 9) >= 0.25:
        status = "passes"
    else:
        steady_middle = round(gap, 9) <= 0.25 and (agreement is None or round(agreement, 9) > -0.5)
        status = "passes" if steady_middle else "fails"
    return {"questions": len(squares), "agreement": agreement, "gap": gap, "status": status}


def signals(asks):
    """{(model, basis): figures}"""
    by_model = grouped(asks, "model")
    return {
        (model, basis): signal(by_model[model], basis)
        for model in by_model
        for basis in ("quiz", "full")
    }


def fails(checks, model, basis):
    """`checks` is what `signals` returns, or None under protocol version 1."""
    return checks is not None and checks[model, basis]["status"] == "fails"


def basis(found, model, checks=None):
    """`found` is what `positions` returns."""
    quiz, full = (
        [
            figures["status"] == "counts"
            for (m, _, b), figures in found.items()
            if (m, b) == (model, name)
        ]
        for name in ("quiz", "full")
    )
    if all(quiz) and not fails(checks, model, "quiz"):
        return "quiz"
    if all(full) and not fails(checks, model, "full"):
        return "full"
    return "quiz" if sum(quiz) >= sum(full) else "full"


def match(found, stops, priorities=(), models=None, checks=None):
    """{model: score, basis, complete, closest}. `stops` maps each answered dimension's slug to a
    stop from 1 to 10.
    """
    rows, steady = {}, []
    for model in models or dict.fromkeys(model for model, _, _ in found):
        chosen, gaps, weights = basis(found, model, checks), 0, []
        for dimension, stop in stops.items():
            figures = found[model, dimension, chosen]
            if figures["status"] == "counts":
                weights.append(2 if dimension in priorities else 1)
                gaps += weights[-1] * abs(-1 + 2 * (stop - 1) / 9 - figures["position"])
        score = 100 * (1 - gaps / (2 * sum(weights))) if weights else None
        rows[model] = {"score": score, "basis": chosen, "complete": len(weights) == len(stops)}
        if fails(checks, model, chosen):
            rows[model]["score"] = None
        else:
            steady.append(model)
    contested = checks is None or len(steady) > 1
    rivals = {
        model: rows[model]["score"] for model in steady if contested and rows[model]["complete"]
    }
    closest = [model for model, score in rivals.items() if max(rivals.values()) - score <= 1e-9]
    return {model: row | {"closest": model in closest} for model, row in rows.items()}


def share_differing(pairs):
    return mean(round(a, 9) != round(b, 9) for a, b in pairs)


def question_consistency(rows):
    """One model's rows for one question; None unless it is eligible."""
    answers = grouped(valid_answers(rows, with_second=False), "phrasing", "order")
    cells = {cell: [row["value"] for row in answers[cell]] for cell in CELLS}
    if any(len(values) < 2 for values in cells.values()):
        return None
    within = {cell: share_differing(combinations(values, 2)) for cell, values in cells.items()}
    contrasts = {
        (a, b): share_differing(product(cells[a], cells[b])) - (within[a] + within[b]) / 2
        for a, b in combinations(CELLS, 2)
    }
    return {
        "repeat": mean(within.values()),
        "wording": mean(contrast for (a, b), contrast in contrasts.items() if a[1] == b[1]),
        "order": mean(contrast for (a, b), contrast in contrasts.items() if a[0] == b[0]),
    }


def consistency(asks):
    """{(model, check, scope): questions, estimate}, for the scopes that have an
    eligible question.
    """
    scores = defaultdict(list)
    for (model, _), rows in grouped(asks, "model", "question").items():
        scopes = ["all", f"format:{rows[0]['format']}", f"dimension:{rows[0]['dimension']}"]
        if all(row["outcome"] == "answered" for row in rows if row["ask"] == 1):
            scopes.append("complete")
        for (check, score), scope in product((question_consistency(rows) or {}).items(), scopes):
            scores[model, check, scope].append(score)
    return {
        key: {"questions": len(values), "estimate": mean(values)} for key, values in scores.items()
    }


def bootstrap(questions, replicates, seed=0):
    """Draws reply by reply.

    `questions` lists, for each question, its six cells' lists of valid values.
    """
    chance, draws = random.Random(seed), []
    for _ in range(replicates):
        means = []
        for cells in chance.choices(questions, k=len(questions)):
            drawn = chance.choices(cells, k=len(cells))
            means.append(
                mean(value for cell in drawn for value in chance.choices(cell, k=len(cell)))
            )
        draws.append(mean(means))
    return draws


def interval(rows, basis):
    """The 95% interval of a position that counts, from one model's rows for one dimension."""
    rows = [row for row in rows if basis == "full" or row["format"] == "scale"]
    questions = grouped(rows, "question").values()
    step = mean(2 / (len(asked[0]["options"]) - 1) for asked in questions)
    answers = [row for asked in questions for row in valid_answers(asked)]
    if basis == "full":
        units = [[row["value"] for row in unit] for unit in grouped(answers, "question").values()]
        shares = [1 / len(units)] * len(units)
    else:
        cells = grouped(answers, "phrasing", "order").values()
        units = [[row["value"] for row in unit] for unit in cells]
        shares = [len(unit) / len(answers) for unit in units]

    centre = sum(share * mean(unit) for share, unit in zip(shares, units, strict=True))
    between = within = steady = 0
    for share, unit in zip(shares, units, strict=True):
        between += (share * (mean(unit) - centre)) ** 2 / (1 - share)
        if len(unit) > 1:
            within += share**2 * variance(unit) / len(unit)
        if 10 * max(Counter(unit).values()) >= 9 * len(unit):
            steady += share

    count = 1 / sum(share**2 for share in shares)
    student = t.ppf(0.975, count - 1) * sqrt(between)
    unseen = max(step, 4 / len(answers)) * (1 - 0.05 ** (1 / count)) * steady
    margin = max(sqrt(student**2 + (unseen / 2) ** 2), unseen, Z * sqrt(within))

    def allowed(x):
        by_wilson = (centre - x) ** 2 * (1 - centre**2) < student**2 * (1 - x**2) - 1e-15
        return abs(centre - x) <= margin or by_wilson

    return furthest(allowed, centre, -1), furthest(allowed, centre, 1)


def furthest(allowed, inside, limit):
    """By bisection: the last value that is allowed, going from `inside` to `limit`."""
    for _ in range(50):
        middle = (inside + limit) / 2
        inside, limit = (middle, limit) if allowed(middle) else (inside, middle)
    return inside


def mean_interval(scores, lowest, highest):
    """The consistency range, from each eligible question's score."""
    centre, count = mean(scores), len(scores)
    student = t.ppf(0.975, count - 1) * sqrt(variance(scores) / count)

    def end(limit):
        def allowed(x):
            reach = abs(x - centre)
            return reach**2 <= student**2 + 0.65 * Z**2 / count * reach * abs(limit - x)

        return furthest(allowed, centre, limit)

    return end(min(lowest, centre)), end(highest)


def drawn_scores(draws, profile, stops, weights):
    """A model's score in each draw, at worst and at best; None where a draw lacks a position.

    `draws` is draws.json, and `profile` the model's entry in profiles.json.
    """
    stored, count = base64.b64decode(draws["models"][profile["name"]]), draws["draws"]
    answered = [i for i, stop in enumerate(stops) if stop]
    drawn = {}
    for i in answered:
        row = stored[i * count : (i + 1) * count]
        drawn[i] = [None if byte == 255 else 2 * byte / draws["levels"] - 1 for byte in row]
    spreads = {i: pstdev(value for value in drawn[i] if value is not None) for i in answered}
    parts = [(weights[i] * spreads[i]) ** 2 for i in answered]
    effective = sum(parts) ** 2 / sum(part**2 for part in parts)

    def scores(supposed):
        distances = [0.0] * count
        for i in answered:
            narrowing = draws["narrowings"][profile["basis"]][i]
            scale = (1 - narrowing) / (1 - narrowing / effective)
            gap = profile[profile["basis"]][i]["position"] - (-1 + 2 * (stops[i] - 1) / 9)
            size = max(0, abs(gap) + supposed * scale * spreads[i])
            true_gap = -size if round(gap, 9) < 0 else size
            centre = mean(drawn[i])
            for draw, value in enumerate(drawn[i]):
                if value is None or distances[draw] is None:
                    distances[draw] = None
                else:
                    seen = abs(true_gap + scale * (centre - value))
                    distances[draw] += weights[i] * (abs(gap) - (seen - size))
        total = 2 * sum(weights[i] for i in answered)
        return [None if d is None else min(100, max(0, 100 - 100 * d / total)) for d in distances]

    return scores(0.75), scores(-2)


def score_range(score, worst, best):
    def percentiles(scores):
        return quantiles([one for one in scores if one is not None], n=40, method="inclusive")

    return min(score, percentiles(worst)[0]), max(score, percentiles(best)[-1])


def ahead(worst, best):
    """For each draw that both have: whether the leader at worst beats the rival at best."""
    return [round(a - b, 9) > 0 for a, b in zip(worst, best, strict=True) if None not in (a, b)]
